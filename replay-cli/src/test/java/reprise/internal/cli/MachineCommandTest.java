package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reprise.internal.machine.Machines;

class MachineCommandTest {
    private static final Path COSTS = Path.of(System.getProperty("reprise.root"), "workloads", "costs");

    @Test
    void listsThePresets() {
        assertThat(Run.reprise("machine").out()).contains(Machines.PRESETS);
        assertThat(Run.reprise("machine", "--json").json().get("presets").findValuesAsText("name"))
                .isEqualTo(Machines.PRESETS);
    }

    @Test
    void describesFugakuWithItsDoubts() {
        Run run = Run.reprise("machine", "fugaku");
        assertThat(run.out()).contains("158,976", "49 hops", "an upper bound", "6,912", "unverified: 0.1 us a hop");
    }

    @Test
    void printedYamlGivesTheSameMachine(@TempDir Path folder) throws IOException {
        String change = "topology.groups=9";
        Path file = folder.resolve("mine.yaml");
        Files.writeString(
                file,
                Run.reprise("machine", "dragonfly-1056", "--set", change, "--yaml")
                        .out());
        JsonNode mine = Run.reprise("machine", file, "--json").json();
        assertThat(mine.get("nodes").asInt()).isEqualTo(9 * 32);
        assertThat(mine)
                .isEqualTo(Run.reprise("machine", "dragonfly-1056", "--set", change, "--json")
                        .json());
    }

    @Test
    void theComparedDesignsHaveTheSameSizeAndBisection() {
        for (String design : new String[] {"dragonfly", "butterfly", "tapered-tree", "torus"}) {
            JsonNode machine = Run.reprise("machine", COSTS.resolve(design + "-16k.yaml"), "--json")
                    .json();
            assertThat(machine.get("nodes").asInt()).isEqualTo(16_384);
            assertThat(machine.get("radix").asInt()).isLessThanOrEqualTo(64);
            // 4,096 cables of 10 Gb/s.
            assertThat(machine.get("bisection_bytes_per_s").asDouble())
                    .as(design)
                    .isEqualTo(4096 * 1.25e9);
        }
    }

    @Test
    void pricesAndDraws(@TempDir Path folder) throws IOException {
        Path machine = Files.writeString(
                folder.resolve("star.yaml"), "topology: {kind: star, nodes: 4}\nlinks: {bandwidth: 10 Gb/s}");
        Path prices = COSTS.resolve("prices-2008.yaml");
        Path drawing = folder.resolve("star.svg");
        assertThat(Run.reprise("machine", machine, "--prices", prices, "--strict", "-o", drawing)
                        .status())
                .isEqualTo(1);
        assertThat(drawing).doesNotExist();

        Run run = Run.reprise("machine", machine, "--prices", prices, "-o", drawing, "--json");
        JsonNode cost = run.json().get("cost");
        assertThat(cost.get("total").asDouble()).isCloseTo(4 * (2.16 + 1.4 * 1.5) * 10, within(1e-9));
        assertThat(cost.get("complete").asBoolean()).isFalse();
        assertThat(cost.get("items").get(0).get("cost").isNull()).isTrue();
        assertThat(run.err()).contains("switches are not counted", "unverified");
        assertThat(drawing).content().startsWith("<svg xmlns=");
        assertThat(Run.reprise("machine", machine, "--prices", COSTS.resolve("prices-made-up.yaml"), "--strict")
                        .status())
                .isZero();
    }

    @Test
    void refusesOptionsThatWouldBeIgnored() {
        assertThat(Run.reprise("machine", "--yaml").status()).isEqualTo(2);
        assertThat(Run.reprise("machine", "k", "--yaml", "--json").status()).isEqualTo(2);
        assertThat(Run.reprise("machine", "k", "-o", "k.png").err()).contains("must end in .svg");
    }
}
