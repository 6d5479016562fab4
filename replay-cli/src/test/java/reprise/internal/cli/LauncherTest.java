package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The release's scripts. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    @TempDir
    Path folder;

    private Release release;

    @BeforeEach
    void unpack() throws IOException {
        release = new Release(folder);
    }

    @Test
    void passesArgumentsAndTheExitStatusThrough() throws Exception {
        assertThat(release.run(Map.of(), "inspect", "no  such *"))
                .isEqualTo(new Run(1, "", "reprise: no  such *: no such file or folder\n"));
    }

    @Test
    void aHeapNeedsItsUnit() throws Exception {
        for (String heap : List.of("8", "8GB", "1.5g", "g", "0g")) {
            assertThat(release.run(Map.of("REPRISE_HEAP", heap), "--version"))
                    .isEqualTo(new Run(
                            2, "", "reprise: REPRISE_HEAP is '" + heap + "'; expected a size such as 512m or 8g\n"));
        }
    }

    @Test
    void runningOutOfMemoryGivesOneLineOfAdvice() throws Exception {
        // Fugaku has 158,976 nodes with ten links each, so a few numbers for each link outgrow this heap.
        Run run = release.run(Map.of("REPRISE_HEAP", "12m"), "machine", "fugaku");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .startsWith("reprise: out of memory")
                .contains("REPRISE_HEAP=1g")
                .hasLineCount(1);
    }

    @Test
    void aMissingJavaIsNamed() throws Exception {
        Run run = release.run(Map.of("JAVA_HOME", folder.toString()), "--version");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("no Java found", "JAVA_HOME");
    }
}
