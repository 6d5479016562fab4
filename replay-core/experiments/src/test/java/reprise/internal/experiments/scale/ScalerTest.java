package reprise.internal.experiments.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reprise.internal.base.Note;
import reprise.internal.base.Progress;
import reprise.internal.engine.replay.JobResult;
import reprise.internal.engine.replay.Program;
import reprise.internal.engine.replay.Replay;
import reprise.internal.engine.replay.ReplaySettings;
import reprise.internal.experiments.run.Runner;
import reprise.internal.machine.Machine;
import reprise.internal.machine.TestMachines;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;
import reprise.internal.trace.Trace;
import reprise.internal.trace.TraceSummary;
import reprise.internal.trace.store.ArrowTraces;
import reprise.internal.trace.view.TraceWindow;

/** Each program is written for any number of ranks, so that its own large trace is the right answer. */
class ScalerTest {
    @TempDir
    Path folder;

    private static Trace scaled(int ranks, Trace... recordings) {
        try (Scaler scaler = Scaler.of(List.of(recordings), Runner.PLAIN)) {
            return scaler.to(ranks, List.of()).trace();
        }
    }

    private static List<String> traffic(Trace trace) {
        List<String> pairs = new ArrayList<>();
        TraceSummary.traffic(
                trace,
                (source, destination, messages, bytes) ->
                        pairs.add(source + " " + destination + " " + messages + " " + bytes));
        return pairs;
    }

    private static JobResult replay(Trace trace) {
        Machine machine =
                TestMachines.of("{kind: fat-tree, children: [8, 128], parents: [1, 2]}", "links.latency=1 us");
        return Replay.run(machine, List.of(Program.linear(trace, machine)), ReplaySettings.exact(1))
                .job();
    }

    private static void assertSame(Trace scaled, Trace real) {
        assertThat(traffic(scaled)).isEqualTo(traffic(real));
        assertThat(TraceSummary.of(scaled).collectiveCalls())
                .isEqualTo(TraceSummary.of(real).collectiveCalls());
        assertThat(replay(scaled).collectiveBytes()).isEqualTo(replay(real).collectiveBytes());
        assertThat(replay(scaled).timeS()).isCloseTo(replay(real).timeS(), withinPercentage(0.01));
    }

    /** A square or a cube with its face, edge and corner neighbours, and the sender's rank in every tag. */
    private static Trace stencil(int side, int axes, boolean periodic, long faceBytes, double computeUs, int steps) {
        int ranks = (int) Math.pow(side, axes);
        int directions = (int) Math.pow(3, axes);
        return new Program(ranks)
                .everyRank(p -> {
                    for (int step = 0; step < steps; step++) {
                        p.compute(computeUs);
                        for (int direction = 0; direction < directions; direction++) {
                            int peer = 0;
                            int turns = 0;
                            boolean inside = true;
                            for (int a = 0, stride = 1, rest = direction; a < axes; a++, stride *= side, rest /= 3) {
                                int place = p.rank() / stride % side + rest % 3 - 1;
                                inside &= periodic || (place >= 0 && place < side);
                                peer += stride * Math.floorMod(place, side);
                                turns += rest % 3 == 1 ? 0 : 1;
                            }
                            if (inside && turns > 0) {
                                p.ireceive(peer, 100 * peer, 2 * direction)
                                        .isend(peer, 100 * p.rank(), turns == 1 ? faceBytes : 8, 2 * direction + 1);
                            }
                        }
                        p.awaitAll().collective(Operation.ALLREDUCE, 8);
                    }
                })
                .trace();
    }

    @ParameterizedTest
    @CsvSource({"3, 7, 2, true", "4, 9, 2, false", "3, 5, 3, true", "3, 6, 3, false", "5, 31, 1, true", "3, 4, 4, false"
    })
    void aGridGrowsIntoTheRealOne(int from, int to, int axes, boolean periodic) {
        Trace real = stencil(to, axes, periodic, 4000, 10, 2);
        assertSame(scaled(real.ranks(), stencil(from, axes, periodic, 4000, 10, 2)), real);
    }

    @Test
    void fixedWorkAndMoreStepsFollowTheirLaws() {
        // On a side of n, a rank computes 14,400 / n^2 us, a face has 120,000 / n bytes, and the solver takes 4 n
        // steps.
        IntFunction<Trace> run = n -> stencil(n, 2, true, 120_000 / n, 14_400.0 / n / n, 4 * n);
        try (Scaler scaler = Scaler.of(List.of(run.apply(5), run.apply(3), run.apply(4)), Runner.PLAIN)) {
            Scaled scaled = scaler.to(100, List.of());

            assertSame(scaled.trace(), run.apply(10));
            assertThat(scaled.tests().get(0))
                    .matches(test ->
                            test.how().equals("predicted") && test.ranks() == 25 && test.communicationError() < 1e-6);
        }
    }

    /** An alltoall in each row and an alltoallv in each column, of 72,000 B for each rank in all, and a gather to the last rank. */
    private static Trace pencils(int side) {
        var program = new Program(side * side);
        int[] rows = IntStream.range(0, side)
                .map(y -> program.communicator(
                        IntStream.range(0, side).map(x -> x + side * y).toArray()))
                .toArray();
        int[] columns = IntStream.range(0, side)
                .map(x -> program.communicator(
                        IntStream.range(0, side).map(y -> x + side * y).toArray()))
                .toArray();
        return program.everyRank(p -> p.on(rows[p.rank() / side])
                        .collective(Operation.ALLTOALL, 72_000 / side)
                        .on(columns[p.rank() % side])
                        .sized(LongStream.generate(() -> 72_000 / side)
                                .limit(2L * side)
                                .toArray())
                        .collective(Operation.ALLTOALLV, 72_000)
                        .sized(
                                p.rank() == 0
                                        ? LongStream.generate(() -> 16)
                                                .limit((long) side * side)
                                                .toArray()
                                        : new long[0])
                        .collective(Operation.GATHERV, 16))
                .trace();
    }

    @Test
    void theBlocksOfATransposeShrink() {
        assertSame(scaled(144, pencils(3), pencils(6)), pencils(12));
    }

    /** A periodic plane of 9,600 by 9,600 B, with a transpose of 2^24 B in all along each axis, and a count for each face. */
    private static Trace plane(int width, int height) {
        var program = new Program(width * height);
        int[] rows = IntStream.range(0, height)
                .map(y -> program.communicator(
                        IntStream.range(0, width).map(x -> x + width * y).toArray()))
                .toArray();
        int[] columns = IntStream.range(0, width)
                .map(x -> program.communicator(
                        IntStream.range(0, height).map(y -> x + width * y).toArray()))
                .toArray();
        return program.everyRank(p -> {
                    int x = p.rank() % width;
                    int y = p.rank() / width;
                    for (int tag = 0; tag < 2; tag++) {
                        p.ireceive((x + width - 1) % width + width * y, tag, 0)
                                .ireceive(x + width * ((y + height - 1) % height), tag, 1)
                                .send((x + 1) % width + width * y, tag, tag == 0 ? 4 : 9600 / height)
                                .send(x + width * ((y + 1) % height), tag, tag == 0 ? 4 : 9600 / width)
                                .awaitAll();
                    }
                    long ownBytes = (1L << 24) / width / height;
                    p.on(rows[y]).collective(Operation.ALLTOALL, ownBytes / width);
                    p.on(columns[x]).collective(Operation.ALLTOALL, ownBytes / height);
                })
                .trace();
    }

    @Test
    void sizesFollowTheirOwnAxesWhereGridsGrowUnevenly() {
        assertSame(scaled(256, plane(4, 4), plane(8, 4)), plane(16, 16));
        assertSame(scaled(128, plane(4, 4), plane(8, 8)), plane(16, 8));
        assertSame(scaled(256, plane(4, 4), plane(8, 4), plane(8, 8)), plane(16, 16));
    }

    /** Each rank keeps most of its data, and gives 100 B to every other. */
    private static Trace migration(int ranks) {
        return new Program(ranks)
                .everyRank(p -> p.sized(LongStream.range(0, 2L * ranks)
                                .map(block -> block % ranks == p.rank() ? 1_000_000 : 100)
                                .toArray())
                        .collective(Operation.ALLTOALLV, 1_000_000 + 100L * (ranks - 1)))
                .trace();
    }

    @Test
    void whatARankKeepsInAnAlltoallvStaysWithIt() {
        assertSame(scaled(30, migration(6)), migration(30));
    }

    @Test
    void aBroadcastIsRebuiltWithNoError() {
        Trace recording = new Program(16)
                .everyRank(p -> p.collective(Operation.BCAST, 8192))
                .trace();
        try (Scaler scaler = Scaler.of(List.of(recording), Runner.PLAIN)) {
            assertThat(scaler.to(64, List.of()).tests().get(0).communicationError())
                    .isZero();
        }
    }

    /** Rank 0 computes for 1 ms alone, and then all share 24 ms of work, which a broadcast or its messages start. */
    private static Trace serialPart(int ranks, boolean byMessages) {
        return new Program(ranks)
                .everyRank(p -> {
                    if (p.rank() == 0) {
                        p.compute(1000);
                    }
                    for (int worker = 1; worker < ranks && byMessages && p.rank() == 0; worker++) {
                        p.send(worker, 1, 8);
                    }
                    if (byMessages && p.rank() > 0) {
                        p.receive(0, 1);
                    }
                    p.collective(Operation.BCAST, 8).compute(24_000.0 / ranks).awaitAll();
                })
                .trace();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatOneRankComputesAloneDoesNotShrink(boolean byMessages) {
        Trace scaled = scaled(240, serialPart(6, byMessages), serialPart(12, byMessages));
        assertThat(replay(scaled).timeS())
                .isCloseTo(replay(serialPart(240, byMessages)).timeS(), withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10})
    void aRingThatPassesEveryBlockRoundTakesAStepFewerThanItHasRanks(int rounds) {
        IntFunction<Trace> ring = ranks -> new Program(ranks)
                .everyRank(p -> {
                    for (int round = 0; round < rounds; round++) {
                        for (int step = 1; step < ranks; step++) {
                            p.ireceive((p.rank() + ranks - 1) % ranks, 0, 0)
                                    .send((p.rank() + 1) % ranks, 0, 10_000)
                                    .await(0);
                        }
                        p.collective(Operation.ALLREDUCE, 8);
                    }
                })
                .trace();
        assertSame(scaled(29, ring.apply(5), ring.apply(8)), ring.apply(29));
    }

    private static Trace neighbourExchange(int ranks) {
        return new Program(ranks)
                .everyRank(p -> {
                    long[] sizes = new long[2 * ranks];
                    for (int step : new int[] {1, ranks - 1}) {
                        sizes[(p.rank() + step) % ranks] = 5000;
                        sizes[ranks + (p.rank() + step) % ranks] = 5000;
                    }
                    p.sized(sizes).collective(Operation.ALLTOALLV, 10_000);
                })
                .trace();
    }

    @Test
    void anAlltoallvAmongNeighboursStaysAmongNeighbours() {
        assertSame(scaled(50, neighbourExchange(7)), neighbourExchange(50));
    }

    private static Trace butterfly(int ranks) {
        return new Program(ranks)
                .everyRank(p -> {
                    for (int round = 0; round < 2; round++) {
                        p.compute(50);
                        for (int bit = 1; bit < ranks; bit *= 2) {
                            p.ireceive(p.rank() ^ bit, 0, 0)
                                    .send(p.rank() ^ bit, 0, 100L * bit)
                                    .await(0);
                        }
                        p.collective(Operation.BARRIER, 0);
                    }
                })
                .trace();
    }

    @Test
    void aButterflyGainsAStageWithEachDoubling() {
        assertSame(scaled(128, butterfly(16)), butterfly(128));
        assertSame(scaled(128, butterfly(16), butterfly(32)), butterfly(128));
        assertThatThrownBy(() -> scaled(100, butterfly(16))).hasMessageContaining("are 64 (64) and 128 (128)");
    }

    /** The root hands out work and collects it; the workers may also form a chain. */
    private static Trace farm(int ranks, boolean chained) {
        return new Program(ranks)
                .everyRank(p -> {
                    if (chained && p.rank() > 0) {
                        p.receive(p.rank() - 1, 7);
                    }
                    if (chained && p.rank() < ranks - 1) {
                        p.send(p.rank() + 1, 7, 50_000);
                    }
                    for (int worker = 1; worker < ranks && p.rank() == 0; worker++) {
                        p.isend(worker, 1, 1000, worker);
                    }
                    for (int worker = 1; worker < ranks && p.rank() == 0; worker++) {
                        p.await(worker);
                    }
                    for (int worker = 1; worker < ranks && p.rank() == 0; worker++) {
                        p.receive(Event.ANY, 2);
                    }
                    if (p.rank() > 0) {
                        p.receive(0, 1).compute(100).send(0, 2, 300);
                    }
                })
                .trace();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRootServesAllItsNewWorkers(boolean chained) {
        Trace scaled = scaled(41, farm(7, chained));

        assertThat(traffic(scaled)).isEqualTo(traffic(farm(41, chained)));
        assertThat(replay(scaled).timeS()).isCloseTo(replay(farm(41, chained)).timeS(), withinPercentage(3));
    }

    /** Even ranks send first and odd ones receive first, so a ring of odd length in which all do so would be stuck. */
    private static Trace turns(int ranks) {
        return new Program(ranks)
                .everyRank(p -> {
                    for (int turn = 0; turn < 2; turn++) {
                        int peer = Math.floorMod(p.rank() + ((p.rank() + turn) % 2 == 0 ? 1 : -1), ranks);
                        if (p.rank() % 2 == 0) {
                            p.send(peer, 0, 1 << 20).receive(peer, 0);
                        } else {
                            p.receive(peer, 0).send(peer, 0, 1 << 20);
                        }
                    }
                })
                .trace();
    }

    @Test
    void aSizeThatWouldDeadlockIsRefusedWithTheNearestThatWouldNot() {
        assertSame(scaled(20, turns(6)), turns(20));
        assertThatThrownBy(() -> scaled(21, turns(6))).hasMessageContainingAll("deadlock", "20 (20) and 22 (22)");
    }

    @Test
    void aCountOrShapeThatTheGridCannotTakeIsRefused() {
        try (Scaler scaler = Scaler.of(List.of(stencil(4, 2, false, 100, 1, 1)), Runner.PLAIN)) {
            assertThatThrownBy(() -> scaler.to(101, List.of())).hasMessageContaining("100 (10x10) and 104 (13x8)");
            assertThatThrownBy(() -> scaler.to(90, List.of(30, 3))).hasMessageContaining("no side can shrink");
            assertThat(scaler.to(100, List.of(25, 4)).shape()).containsExactly(25, 4);
        }
        try (Scaler scaler = Scaler.of(List.of(stencil(2, 3, false, 100, 1, 1)), Runner.PLAIN)) {
            assertThat(scaler.mostRanks(1000)).isEmpty();
        }
        assertThatThrownBy(() -> scaled(64, stencil(2, 3, false, 100, 1, 1)))
                .hasMessageContaining("at least three along each");
    }

    @Test
    void aWindowThatCutsAnExchangeIsNamedAsTheLikelyCause() {
        Trace ring = new Program(10)
                .everyRank(p -> {
                    for (int step = 0; step < 2; step++) {
                        p.compute(100 + p.rank())
                                .ireceive((p.rank() + 9) % 10, 0, 0)
                                .send((p.rank() + 1) % 10, 0, 100)
                                .await(0);
                    }
                })
                .trace();

        // Only ranks 0 to 4 begin their first exchange by then.
        assertThatThrownBy(() -> scaled(100, TraceWindow.cut(ring, 0, 104.5e-6)))
                .hasMessageContaining("move its ends");
        assertThat(TraceSummary.of(scaled(100, TraceWindow.cut(ring, 0, 150e-6)))
                        .p2pMessages())
                .isEqualTo(100);
    }

    @Test
    void trafficThatFitsNoRuleIsRefusedByItsShareOrLeftOutAndShown() {
        IntFunction<Trace> ring = strays -> new Program(10)
                .everyRank(p -> {
                    for (int step = 0; step < 10; step++) {
                        p.ireceive((p.rank() + 9) % 10, 0, 0)
                                .send((p.rank() + 1) % 10, 0, 100)
                                .await(0);
                    }
                    for (int stray = 0; stray < strays && p.rank() % 5 == 2; stray++) {
                        p.add(
                                p.rank() == 2 ? EventKind.SEND : EventKind.RECEIVE,
                                Operation.BARRIER,
                                9 - p.rank(),
                                5,
                                p.rank() == 2 ? 100 : 0,
                                Event.NONE);
                    }
                })
                .trace();

        assertThatThrownBy(() -> scaled(100, ring.apply(25))).hasMessageContaining("20.0% of its traffic fits no rule");
        Trace scaled = scaled(100, ring.apply(1));
        assertThat(TraceSummary.of(scaled).p2pMessages()).isEqualTo(1000);
        assertThat(scaled.notes())
                .anyMatch(note -> note.isWarning() && note.text().startsWith("1.0% of the recorded traffic"));
    }

    @Test
    void aStrayMessageOnANeighboursChannelIsToldByItsSize() {
        Trace ring = new Program(10)
                .everyRank(p -> {
                    if (p.rank() == 0) {
                        p.send(1, 0, 1);
                    } else if (p.rank() == 1) {
                        p.receive(0, 0);
                    }
                    for (int step = 0; step < 10; step++) {
                        p.ireceive((p.rank() + 9) % 10, 0, 0)
                                .send((p.rank() + 1) % 10, 0, 100)
                                .await(0)
                                .collective(Operation.BARRIER, 0);
                    }
                })
                .trace();

        assertThat(TraceSummary.of(scaled(25, ring)).p2pBytes()).isEqualTo(25 * 10 * 100);
    }

    @Test
    void eachRankKeepsTheComputingOfTheRankThatItPlays() {
        Trace uneven = new Program(5)
                .everyRank(p -> p.compute(10 * (p.rank() + 1)).collective(Operation.BARRIER, 0))
                .trace();

        assertThat(Program.us(replay(scaled(15, uneven)).ranks().computeS()))
                .containsExactly(
                        IntStream.range(0, 15)
                                .mapToDouble(rank -> 10 * (rank % 5 + 1))
                                .toArray(),
                        Offset.offset(1e-6));
    }

    @Test
    void aMillionRanksAreStoredAsTheFewThatTheyPlay() throws IOException {
        Path file = folder.resolve("big.arrow");
        try (Trace scaled = scaled(1_000_000, stencil(3, 2, true, 4000, 10, 2))) {
            ArrowTraces.write(scaled.stored(), file, Progress.NONE);
        }
        try (Trace read = ArrowTraces.read(file, Progress.NONE)) {
            var event = new Event();
            read.cursor(0).next(event);

            assertThat(Files.size(file)).isLessThan(20_000);
            assertThat(read.ranks()).isEqualTo(1_000_000);
            assertThat(event.peer).as("the far corner of a 1000 x 1000 torus").isEqualTo(999_999);
            assertThat(read.notes())
                    .anyMatch(note ->
                            note.code().equals("scaled") && note.figures().containsKey(Note.TRAFFIC_ERROR));
        }
    }

    @Test
    void lawsAreSimpleWhereTheyCanBe() {
        assertThat(Law.fit(new double[] {8, 64}, new double[] {100, 104}, 0.1, 1))
                .isEqualTo(Law.constant());
        assertThat(Law.fit(new double[] {8, 64}, new double[] {100, 25.1}, 0.01, 2))
                .isEqualTo(new Law.Power(-2 / 3.0));
        // 10 + 640 / P, and 3 + log2 P.
        assertThat(Law.fit(new double[] {8, 16, 64}, new double[] {90, 50, 20}, 0.01, 1)
                        .at(640))
                .isCloseTo(11, withinPercentage(1e-6));
        assertThat(Law.fit(new double[] {2, 16, 256}, new double[] {4, 7, 11}, 0.01, 1)
                        .at(1024))
                .isCloseTo(13, withinPercentage(1e-6));
    }
}
