package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static reprise.internal.engine.replay.Program.machine;
import static reprise.internal.engine.replay.Program.star;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reprise.internal.base.Note;
import reprise.internal.engine.network.Model;
import reprise.internal.machine.Machine;
import reprise.internal.machine.Machines;
import reprise.internal.trace.Trace;

/** A message gets one share of a link, whether it takes one route or is split over several. */
class FairSharesTest {
    private static final int MIB = 1 << 20;
    private static final double MIB_US = MIB / 1e3;
    /** Four leaves of four nodes. Within a leaf there is one route, and between leaves sixteen. */
    private static final String TREE = "kind: fat-tree, children: [4, 4], parents: [1, 16]";

    private static final Machine ADAPTIVE = machine(TREE, "routing=adaptive", "links.latency=0 ns");

    /** Each triple is a source, a destination and the bytes. All start at once. */
    private static Program exchange(int... triples) {
        var program = new Program(16);
        for (int i = 0; i < triples.length; i += 3) {
            program.rank(triples[i]).isend(triples[i + 1], i, triples[i + 2], i);
            program.rank(triples[i + 1]).ireceive(triples[i], i, i + 1);
        }
        return program.everyRank(Program::awaitAll);
    }

    @Test
    void aMessageOnOneRouteGetsHalfOfItsHostLinkBesideASplitOne() {
        double[] endsUs = exchange(0, 1, MIB, 0, 4, 8 * MIB).endsUs(ADAPTIVE);
        assertThat(endsUs[1]).isCloseTo(2 * MIB_US, withinPercentage(0.01));
        assertThat(endsUs[4]).isCloseTo(9 * MIB_US, withinPercentage(0.01));
    }

    @Test
    void andHalfOfTheLinkToItsReceiver() {
        assertThat(exchange(0, 1, MIB, 4, 1, 8 * MIB).endsUs(ADAPTIVE)[0])
                .isCloseTo(2 * MIB_US, withinPercentage(0.01));
    }

    @Test
    void aShortSplitMessageGetsHalfBesideALongOne() {
        // Its three routes have 85 each of a message's weight of 256.
        assertThat(exchange(0, 4, 8 * MIB, 0, 8, MIB / 16).endsUs(ADAPTIVE)[8])
                .isCloseTo((1 + 256.0 / 255) * MIB_US / 16, withinPercentage(0.01));
    }

    @Test
    void aMessageToABusyNodeDoesNotHoldUpItsNicsOthers() {
        // Four messages share the link to node 4, so node 0 has three quarters of its own left.
        double[] endsUs = exchange(0, 4, 8 * MIB, 9, 4, 8 * MIB, 10, 4, 8 * MIB, 11, 4, 8 * MIB, 0, 12, 3 * MIB)
                .endsUs(ADAPTIVE);
        assertThat(endsUs[12]).isCloseTo(4 * MIB_US, withinPercentage(0.01));
    }

    @Test
    void aHaloOnAnIdleTreeTakesAsLongAsItsHostLinksNeed() {
        // On a ring, the ranks at the ends of a leaf have one neighbour inside it and one outside.
        int[] triples = IntStream.range(0, 16)
                .flatMap(rank -> IntStream.of(rank, (rank + 1) % 16, MIB / 4, rank, (rank + 15) % 16, MIB / 4))
                .toArray();
        assertThat(exchange(triples).endsUs(ADAPTIVE)).containsOnly(2 * MIB_US / 4);
    }

    @Test
    void moreMessagesThanANicHasChunksKeepItsLinkFull() {
        // They come one by one, so the first have many chunks in flight when the last must wait for a turn.
        var program = new Program(16);
        for (int message = 0; message < 40; message++) {
            int to = 4 + message % 12;
            program.rank(0).isend(to, message, MIB, message).compute(1).rank(to).ireceive(0, message, message);
        }
        ReplayResult result = program.everyRank(Program::awaitAll).replay(ADAPTIVE);
        assertThat(result.job().p2pMessages()).isEqualTo(40);
        assertThat(Program.us(result.endS())[0]).isCloseTo(40 * MIB_US, withinPercentage(0.01));
    }

    @Test
    void aSplitMessageTakesFromEachRouteWhatItLetsThrough() {
        // A leaf has two ways up, each a quarter as fast as a host link, and every round draws both.
        Machine thin = machine(
                "kind: fat-tree, children: [4, 4], parents: [1, 2]",
                "routing=adaptive",
                "links.latency=0 ns",
                "links.bandwidth=250 MB/s",
                "links.host.bandwidth=1 GB/s");
        ReplayResult result = exchange(0, 4, MIB).replay(thin);
        assertThat(Program.us(result.endS())[0]).isCloseTo(2 * MIB_US, withinPercentage(0.01));
        assertThat(Arrays.stream(result.network().linkBytes())
                        .filter(bytes -> bytes > 0)
                        .sorted()
                        .toArray())
                .containsExactly(new double[] {MIB / 2, MIB / 2, MIB / 2, MIB / 2, MIB, MIB}, within(1e-3));
    }

    @Test
    void onATorusALoneMessageIsHeldToTheLinkWhereItsRoutesMeet() {
        // Node 23 is 7 hops along x and 1 along y. Nearly every route has taken its y hop before its last, so the last
        // link
        // along x carries all but a few in a hundred of the bytes.
        Machine torus = machine("kind: torus, shape: [16, 3]", "routing=adaptive", "links.latency=0 ns");
        var program = new Program(24);
        program.rank(0).send(23, 0, 8 * MIB).rank(23).receive(0, 0);
        assertThat(program.endsUs(torus)[23]).isBetween(0.9 * 8 * MIB_US, 8.001 * MIB_US);
    }

    @Test
    void slowerLinksNeverSpeedALoneMessageUp() {
        var program = new Program(501);
        Trace trace =
                program.rank(0).send(500, 0, 64 * MIB).rank(500).receive(0, 0).trace();
        double[] timesS = IntStream.of(200, 100, 55, 50, 45, 40, 20)
                .mapToObj(rate -> Machines.load("dragonfly-1056", List.of("links.global.bandwidth=" + rate + " Gb/s")))
                .mapToDouble(
                        machine -> Replay.run(machine, List.of(Program.linear(trace, machine)), ReplaySettings.exact(1))
                                .endS())
                .toArray();
        for (int i = 1; i < timesS.length; i++) {
            // The draws move it by a percent or two.
            assertThat(timesS[i]).isGreaterThan(0.97 * timesS[i - 1]);
        }
    }

    /** Rank 0 sends 8 kB to rank 1, whose link it shares with three long messages, and then 1 kB to another rank. */
    private static double[] behindAHeldMessage(int nextRank, String buffer) {
        return exchange(0, 1, 8000, 0, nextRank, 1000, 3, 1, MIB, 4, 1, MIB, 5, 1, MIB)
                .endsUs(star(
                        "links.latency=0 ns",
                        "mpi.eager_limit=16 KiB",
                        "packets.size=500 B",
                        "links.buffer=" + buffer));
    }

    @Test
    void aBufferTakesInAHeldEagerMessageAndTheNextStarts() {
        // After 8 us the NIC is done with the first, which goes on at a quarter of the link. The second gets the rest.
        assertThat(behindAHeldMessage(2, "64 KiB")[2]).isCloseTo(8 + 1 / 0.75, within(1e-3));
        // A buffer of 2 kB has room for what is left after 24 us.
        assertThat(behindAHeldMessage(2, "2 kB")[2]).isCloseTo(24 + 1 / 0.75, within(1e-3));
    }

    @Test
    void anEagerMessageDoesNotOvertakeOnTheLinkThatHoldsTheOneBefore() {
        // Both cross the one link out of their leaf, with three long messages. They get a quarter of it, in turn.
        Machine tree = machine(
                "kind: fat-tree, children: [4, 4], parents: [1, 1]", "links.latency=0 ns", "mpi.eager_limit=16 KiB");
        double[] endsUs = exchange(0, 4, 8000, 0, 5, 1000, 1, 8, MIB, 2, 9, MIB, 3, 10, MIB)
                .endsUs(tree);
        assertThat(new double[] {endsUs[4], endsUs[5]}).containsExactly(32, 36);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ugal-l", "dgb"})
    void aBurstToTheNextGroupTakesAboutAsLongAsItsPackets(String routing) {
        Machine dragonfly = Machines.load("dragonfly-1056", List.of("routing=" + routing));
        var burst = new Program(128);
        burst.everyRank(p -> p.isend((p.rank() + 32) % 128, 0, MIB / 4, 0)
                .ireceive((p.rank() + 96) % 128, 0, 1)
                .awaitAll());
        List<Job> jobs = List.of(Program.linear(burst.trace(), dragonfly));
        double flowsS = Replay.run(dragonfly, jobs, ReplaySettings.exact(1)).endS();
        double packetsS = Replay.run(dragonfly, jobs, ReplaySettings.exact(1).withModel(Model.PACKET))
                .endS();
        assertThat(flowsS / packetsS).isBetween(1 / 1.5, 1.5);
    }

    @Test
    void aToleranceMovesTheResultByNoMoreThanItself() {
        // An incast keeps its one link full, so it takes the sum of its sizes.
        var program = new Program(64);
        long total = 0;
        for (int rank = 1; rank < 64; rank++) {
            program.rank(rank).send(0, 0, 10_000L * rank).rank(0).ireceive(rank, 0, rank);
            total += 10_000L * rank;
        }
        ReplayResult result = program.awaitAll()
                .replay(star("links.latency=0 ns"), ReplaySettings.exact(1).withTolerance(0.05));
        assertThat(result.endS()).isCloseTo(total / 1e9, withinPercentage(5));
        assertThat(result.notes()).extracting(Note::code).contains("tolerance");
    }
}
