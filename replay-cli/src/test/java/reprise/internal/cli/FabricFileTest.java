package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file that a machine's {@code topology.file} names is an input like any other. */
class FabricFileTest {
    private static final String FABRIC = "SwitchName=s0 Nodes=cn[1-4]\n";
    /** From sha256sum. */
    private static final String FABRIC_SHA256 = "3a597329c7b20b660b30ea317650136dd308c2774d304e0711a3927d72570743";

    private Path folder;
    private Path fabric;
    private Path machine;
    private Path trace;

    @BeforeEach
    void writeSite(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Path site = Files.createDirectory(folder.resolve("bob's site"));
        fabric = Files.writeString(site.resolve("topology.conf"), FABRIC);
        machine = Files.writeString(
                site.resolve("site.yaml"), "topology: {kind: slurm, file: topology.conf}\nlinks: {bandwidth: 10 GB/s}");
        trace = folder.resolve("trace.arrow");
        assertThat(Run.reprise("generate", "alltoall", "--ranks", 4, "-o", trace)
                        .status())
                .isZero();
    }

    @Test
    void noOutputReplacesIt() throws IOException {
        for (Run run : List.of(
                Run.reprise("place", trace, "--machine", machine, "-o", fabric),
                Run.reprise("calibrate", pingPong(), "--machine", machine, "-o", fabric),
                Run.reprise("replay", trace, "--machine", machine, "--messages", fabric),
                Run.reprise(
                        "replay", trace, "--machine", "dragonfly-1056", "--baseline", machine, "--messages", fabric))) {
            assertThat(run.err()).contains("is an input of this command");
            assertThat(run.status()).isEqualTo(1);
        }
        assertThat(fabric).hasContent(FABRIC);
    }

    @Test
    void reportsHashIt() {
        Path report = folder.resolve("report");
        Run.reprise("replay", trace, "--machine", machine, "-o", report);
        assertThat(report.resolve("inputs.csv")).content().contains("fabric,topology.conf,1 file," + FABRIC_SHA256);
    }

    @Test
    void machineFilesWrittenElsewhereStillFindIt() throws IOException {
        Path fitted = folder.resolve("fitted.yaml");
        Run.reprise("calibrate", pingPong(), "--machine", machine, "-o", fitted);
        Path copy = Files.writeString(
                folder.resolve("copy.yaml"),
                Run.reprise("machine", machine, "--yaml").out());
        for (Path written : List.of(fitted, copy)) {
            Run run = Run.reprise("machine", written, "--json");
            assertThat(run.status()).as(run.err()).isZero();
            assertThat(run.json().get("nodes").asInt()).isEqualTo(4);
        }
    }

    private static Path pingPong() {
        return Path.of(System.getProperty("reprise.root"), "workloads", "benchmarks", "fugaku-pingpong.txt");
    }
}
