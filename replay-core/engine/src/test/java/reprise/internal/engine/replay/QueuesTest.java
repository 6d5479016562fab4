package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static reprise.internal.engine.replay.Program.machine;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reprise.internal.engine.network.Model;
import reprise.internal.machine.Machine;
import reprise.internal.trace.Event;

/** What buffers do, as packets and as flows. Links carry 1000 bytes in a microsecond. */
class QueuesTest {
    private static final String TREE = "kind: fat-tree, children: [8, 2], parents: [1, 1]";
    private static final String NONE = "packets.congestion_control=none";

    private static double[] endsUs(Program program, Machine machine, Model model) {
        return Program.us(program.replay(machine, ReplaySettings.exact(1).withModel(model))
                .job()
                .ranks()
                .totalS());
    }

    private static Program oneMessage(long bytes) {
        return new Program(16).send(9, 0, bytes).rank(9).receive(0, 0);
    }

    /** Ranks 0, 1 and 10 to 15 flood rank 8. Later rank 2 sends to the idle rank 9, over the link up of 0 and 1. */
    private static double victimUs(long bytes, Model model, String control) {
        var program = new Program(16);
        for (int rank : new int[] {0, 1, 10, 11, 12, 13, 14, 15}) {
            program.rank(rank).send(8, 0, 8_000_000).rank(8).ireceive(rank, 0, rank);
        }
        program.awaitAll().rank(2).compute(5000).send(9, 0, bytes).rank(9).receive(2, 0);
        return endsUs(program, machine(TREE, "packets.congestion_control=" + control), model)[9] - 5000;
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 8, 4096, 5000, 1_000_000})
    void packetsOnAnIdleMachineTakeTheirBytesAndFourLatencies(long bytes) {
        for (String control : List.of(NONE, "packets.congestion_control=endpoint")) {
            assertThat(endsUs(oneMessage(bytes), machine(TREE, control), Model.PACKET)[9])
                    .isCloseTo(4 + (double) bytes / 1000, within(1e-6));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOW", "PACKET"})
    void aSmallBufferPassesItsSizeInEachRoundTrip(Model model) {
        // 8,000 bytes in 20 us.
        Machine far = machine(TREE, "links.local={latency: 10 us, buffer: 8 kB}", "packets.size=1 kB");
        assertThat(endsUs(oneMessage(4_000_000), far, model)[9]).isCloseTo(10_000, withinPercentage(0.5));
    }

    @Test
    void aNodesLimitHoldsItsPacketsBack() {
        Machine limited = machine(TREE, "node.injection_bandwidth=0.25 GB/s");
        assertThat(endsUs(oneMessage(1_000_000), limited, Model.PACKET)[9]).isCloseTo(4000, withinPercentage(0.5));
    }

    @Test
    void withoutControlAVictimMovesAtTheFloodsPace() {
        // Flows: one of eight floods. Packets: the link up is one of seven ports into the flooded link, and has two
        // floods.
        assertThat(victimUs(1_000_000, Model.FLOW, "none")).isCloseTo(8 * 1000, withinPercentage(1));
        assertThat(victimUs(2_000_000, Model.PACKET, "none")).isCloseTo(14 * 2000, withinPercentage(5));
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOW", "PACKET"})
    void withControlItGetsWhatTheFloodLeaves(Model model) {
        assertThat(victimUs(3_000_000, model, "endpoint")).isCloseTo(3000 / 0.75, withinPercentage(1));
    }

    /** Many flows at once make a job a large one, in which only long flows fill buffers. A stream of short ones is long. */
    @ParameterizedTest
    @ValueSource(ints = {0, 17_000})
    void aStreamOfEagerMessagesFillsBuffersInAJobOfAnySize(int earlierFlows) {
        var program = new Program(16);
        for (int flow = 0; flow < earlierFlows; flow++) {
            program.rank(3)
                    .flagged(Event.SYNCHRONOUS)
                    .isend(4, 0, 8, flow)
                    .rank(4)
                    .ireceive(3, 0, flow);
        }
        for (int rank : new int[] {0, 1, 10, 11, 12, 13, 14, 15}) {
            program.rank(rank).compute(5000);
            for (int message = 0; message < 30; message++) {
                program.send(8, 0, 60_000);
            }
        }
        program.rank(2).compute(5010).send(9, 0, 8).rank(9).receive(2, 0);

        // As below.
        assertThat(endsUs(program, machine(TREE, NONE, "mpi.eager_limit=64 KiB"), Model.FLOW)[9] - 5010)
                .isCloseTo(2 * 4 * 65.5, withinPercentage(5));
    }

    @Test
    void aSmallMessageWaitsForTheFullBuffersBeforeIt() {
        // Those of the links up and down. Their 65.5 kB drain at a quarter of a link as flows, and a seventh as
        // packets.
        assertThat(victimUs(8, Model.FLOW, "none")).isCloseTo(2 * 4 * 65.5, withinPercentage(5));
        assertThat(victimUs(8, Model.PACKET, "none")).isCloseTo(2 * 7 * 65.5, withinPercentage(20));
        // With control: four latencies, and at most a packet of each flood.
        assertThat(victimUs(8, Model.PACKET, "endpoint")).isLessThan(4 + 2 * 4.1);
    }
}
