package reprise.internal.study.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The script {@code .ci/slurm} tests the rest against a real Slurm. */
class SlurmTest {
    @Test
    void runsOfShardsBecomeRanges() {
        assertThat(Slurm.ranges(List.of(1, 2, 3, 7, 9, 10))).isEqualTo("1-3,7,9-10");
        assertThat(Slurm.ranges(List.of(4))).isEqualTo("4");
    }

    @Test
    void aShellReadsAQuotedPathAsItIs() throws IOException {
        String path = "/a b/it's $(echo x) `echo y` \"$HOME\"\n*";
        Process shell = new ProcessBuilder("sh", "-c", "printf %s " + Slurm.quoted(Path.of(path))).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo(path);
    }
}
