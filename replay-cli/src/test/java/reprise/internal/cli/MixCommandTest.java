package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static reprise.internal.cli.Run.reprise;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixCommandTest {
    /** A megabyte there and back, which takes 2 ms alone. */
    private static final String PAIR = "generate: {pattern: ping-pong, ranks: 2, iterations: 1, bytes: 1 MB}";

    @TempDir
    Path folder;

    private Run mix(String... jobs) {
        var testbed = new Testbed(folder);
        Path file = testbed.write(
                "mix.yaml", "jobs:\n  - {" + String.join("}\n  - {", jobs).replace("PAIR", PAIR) + "}\n");
        return reprise("mix", file, "--machine", testbed.tapered(), "--json");
    }

    @Test
    void jobsThatShareALinkSlowEachOtherAndNobodyElse() {
        // c names no nodes, and gets the third leaf although it comes first.
        JsonNode json = mix("name: c, PAIR", "name: a, PAIR, nodes: '0,2'", "name: b, PAIR, nodes: [1, 3]")
                .json();

        assertThat(slowdowns(json.get("jobs"))).containsExactly(new double[] {1, 2, 2}, within(1e-9));
        assertThat(json.get("worst_hit").asText()).isEqualTo("a");
        assertThat(slowdowns(json.get("pairs"))).containsExactly(new double[] {2, 2, 1, 1, 1, 1}, within(1e-9));
        assertThat(json.at("/pairs/0/beside").asText()).isEqualTo("b");
    }

    @Test
    void aJobThatStartsOnceTheOtherHasEndedIsNotSlowed() {
        JsonNode json = mix("name: a, PAIR, nodes: [0, 2]", "name: b, PAIR, nodes: [1, 3], start: 2 ms")
                .json();

        assertThat(slowdowns(json.get("jobs"))).containsExactly(new double[] {1, 1}, within(1e-9));
        assertThat(json.at("/jobs/1/together_s").asDouble()).isCloseTo(2e-3, within(1e-12));
    }

    @Test
    void backgroundTrafficRepeatsAndHasNoResult() {
        JsonNode json = mix(
                        "name: noise, PAIR, nodes: [1, 3], background: true",
                        "name: a, nodes: [0, 2], " + PAIR.replace("iterations: 1", "iterations: 5"))
                .json();

        // Had the noise run once, five round trips would take 4 + 4 x 2 ms, not 5 x 4 ms.
        assertThat(slowdowns(json.get("jobs"))).containsExactly(new double[] {2}, within(1e-9));
        assertThat(json.at("/pairs/0/beside").asText()).isEqualTo("noise");
    }

    @Test
    void filesAreFoundBesideTheMix() {
        var testbed = new Testbed(folder);
        testbed.pingPong();
        testbed.write("paired.txt", "0\n2\n1\n3\n");

        JsonNode json = mix("name: b, PAIR", "trace: ping-pong.arrow, placement: paired.txt")
                .json();

        assertThat(json.at("/jobs/1/alone_s").asDouble()).isCloseTo(2e-3, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: b, PAIR, nodes: 1-2                      | node 1 is in use by another job
            name: b, PAIR, nodes: 5-6                      | has no node 6
            name: a, PAIR                                  | another job is called 'a'
            name: b, PAIR, strat: 1 ms                     | did you mean 'start'?
            name: b, PAIR, start: 5                        | a time with its unit
            name: b, PAIR, placement: sideways             | sideways
            name: b                                        | needs either 'trace' or 'generate'
            name: b, trace: gone.arrow                     | gone.arrow: no such file
            name: b, generate: {pattern: halo, ranks: 2}   | did you mean 'halo3d'?
            name: b, generate: {pattern: halo3d, ranks: 5} | 5 ranks do not fit
            """)
    void aBadJobIsAnErrorWithItsLine(String job, String cause) {
        Run run = mix("name: a, PAIR, nodes: 0-1", job);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("mix.yaml:3: ", cause).hasLineCount(1);
    }

    private static double[] slowdowns(JsonNode rows) {
        return rows.findValues("slowdown").stream()
                .mapToDouble(JsonNode::asDouble)
                .toArray();
    }
}
