package reprise.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static reprise.internal.cli.Run.reprise;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsInBrowserTest {
    private static final String NAME = "=A1<img src=x>&";

    @TempDir
    static Path folder;

    private static List<Path> pages;

    @BeforeAll
    static void writeReports() {
        var testbed = new Testbed(folder);
        Path trace = testbed.generate("solver", "--ranks", 72, "--iterations", 1, "--compute", "10us");
        Path mix = testbed.write("mix.yaml", """
                jobs:
                  - {name: "%s", trace: solver.arrow}
                  - {name: b, generate: {pattern: fft, ranks: 16, iterations: 1}}
                  - {name: c, generate: {pattern: incast, ranks: 16, iterations: 1}, background: true}
                """.formatted(NAME));
        pages = List.of(
                report("replay", trace, "--routing=dgb"),
                report("compare", trace, "--routing=minimal,dgb"),
                report("mix", mix, "--placement=random"));
    }

    private static Path report(String command, Path input, String option) {
        Path out = folder.resolve(command);
        Run run = reprise(
                command, input, "--machine", "dragonfly-1056", "--set", "name='" + NAME + "'", option, "-o", out);
        assertThat(run.status()).as(run.err()).isZero();
        return out.resolve("report.html");
    }

    @Test
    void namesFromUsersStayText() throws Exception {
        for (Path page : pages) {
            assertThat(Files.readString(page))
                    .contains("=A1&lt;img src=x&gt;&amp;")
                    .doesNotContain("<img");
            assertThat(Files.readString(page.resolveSibling("inputs.csv"))).contains("machine,'" + NAME);
        }
    }

    @Test
    void dgbGetsPlotsOfDetoursAndBias() throws Exception {
        assertThat(Files.readString(pages.get(0)))
                .contains("Traffic detoured against Simulated time", "Mean bias, in chunks against Simulated time");
    }

    @Test
    void nothingIsCutOffOnPaper() throws Exception {
        assertThat(Chromium.orSkip(folder).inspect(pages)).isEqualTo("[sound][sound][sound]");
    }

    @Test
    void aReportPrintsToAFewSheets() throws Exception {
        String pdf = Files.readString(Chromium.orSkip(folder).print(pages.get(0)), ISO_8859_1);

        assertThat(pdf).startsWith("%PDF").containsPattern("/Count [3-8]\\b");
    }
}
