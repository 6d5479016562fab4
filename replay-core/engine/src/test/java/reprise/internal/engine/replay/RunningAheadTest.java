package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reprise.internal.machine.Machine;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;

/** A wildcard anywhere in a trace keeps all ranks in step with the agenda, which makes that replay the reference. */
class RunningAheadTest {
    private static final int RANKS = 6;
    private static final long[] SIZES = {0, 8, 5000, 70_000, 200_000};

    private static final List<String> FEATURES = List.of(
            "node.ranks=2",
            "node.eager_sends=shared",
            "node.in_node_latency=0.21 us",
            "node.in_node_bandwidth=5 GB/s",
            "mpi.eager_limit=10 kB",
            "mpi.send_overhead=0.3137 us",
            "mpi.receive_overhead=0.4219 us",
            "mpi.handshake=true");

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("reprise.mixes", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void changesNoTime(int seed) {
        var random = new Random(seed * 7919L);
        Machine machine = Program.machine(
                "kind: torus, shape: [3, 3]",
                FEATURES.stream().filter(feature -> random.nextInt(3) > 0).toArray(String[]::new));
        ReplaySettings settings = ReplaySettings.exact(1).withDiagnosis();

        JobResult ahead = program(seed, RANKS).replay(machine, settings).job();
        JobResult inStep = program(seed, Event.ANY).replay(machine, settings).job();

        assertThat(ahead.ranks().totalS()).containsExactly(inStep.ranks().totalS(), within(1e-12));
        assertThat(ahead.ranks().waitS()).containsExactly(inStep.ranks().waitS(), within(1e-12));
        assertThat(ahead.ranks().causedWaitS()).containsExactly(inStep.ranks().causedWaitS(), within(1e-12));
        assertThat(ahead.criticalPath().computeS())
                .isCloseTo(inStep.criticalPath().computeS(), within(1e-12));
        assertThat(ahead.criticalPath().messages())
                .isEqualTo(inStep.criticalPath().messages());
    }

    @Test
    void aWildcardProbeFindsTheMessageThatIsSentFirst() {
        var program = new Program(3);
        program.rank(0).compute(100).send(2, 0, 1000);
        program.rank(1).compute(10).send(2, 0, 1000);
        program.rank(2).add(EventKind.PROBE, Operation.BARRIER, Event.ANY, 0, 0, Event.NONE);

        // Rank 1's takes 2 us of latency and 1 us to flow.
        assertThat(program.endsUs(Program.star("mpi.eager_limit=10 kB"))[2]).isEqualTo(13);
    }

    /** Bursts of shifts. Two further ranks exchange one message, whose receive names this source. */
    private static Program program(int seed, int source) {
        var random = new Random(seed);
        var program = new Program(RANKS + 2);
        int most = program.communicator(IntStream.range(0, RANKS).toArray());
        for (int round = 0; round < 8; round++) {
            int[] shifts = random.ints(1 + random.nextInt(4), 1, RANKS).toArray();
            boolean collective = random.nextInt(3) == 0;
            for (int rank = 0; rank < RANKS; rank++) {
                program.rank(rank);
                if (collective) {
                    program.on(most)
                            .add(EventKind.COLLECTIVE, Operation.ALLREDUCE, Event.NONE, 0, 8, 2 * shifts.length);
                }
                burst(program, shifts, random);
            }
        }
        program.rank(RANKS).send(RANKS + 1, 0, 8);
        return program.rank(RANKS + 1).receive(source, 0);
    }

    private static void burst(Program program, int[] shifts, Random random) {
        int rank = program.rank();
        for (int i = 0; i < shifts.length; i++) {
            program.compute(30 * random.nextDouble())
                    .flagged(new int[] {0, 0, Event.SYNCHRONOUS, Event.BUFFERED}[random.nextInt(4)])
                    .isend((rank + shifts[i]) % RANKS, i, SIZES[random.nextInt(SIZES.length)], i);
        }
        for (int i = 0; i < shifts.length; i++) {
            int from = (rank + RANKS - shifts[i]) % RANKS;
            if (random.nextInt(4) == 0) {
                program.add(EventKind.PROBE, Operation.BARRIER, from, i, 0, Event.NONE);
            }
            program.compute(random.nextInt(2) * random.nextDouble()).ireceive(from, i, shifts.length + i);
        }
        program.compute(50 * random.nextDouble()).await(shifts.length + random.nextInt(shifts.length));
        program.compute(random.nextInt(2) * 20 * random.nextDouble()).awaitAll();
    }
}
