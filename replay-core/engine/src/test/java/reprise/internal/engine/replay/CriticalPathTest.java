package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static reprise.internal.engine.replay.Program.star;
import static reprise.internal.engine.replay.Program.us;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;

/** A message of n bytes takes 2 + n / 1000 us. */
class CriticalPathTest {
    private static JobResult diagnose(Program program, String... overrides) {
        return program.replay(star(overrides), ReplaySettings.exact(1).withDiagnosis())
                .job();
    }

    @Test
    void itLeavesOutWhatTheEndDidNotWaitFor() {
        var program = new Program(4);
        program.rank(0).compute(10).send(1, 0, 1000);
        program.rank(1).compute(4).receive(0, 0).compute(20);
        program.rank(2).send(3, 0, 25_000);
        program.rank(3).receive(2, 0);

        CriticalPath path = diagnose(program).criticalPath();

        assertThat(us(path.computeS(), path.networkS())).containsExactly(30, 3);
        assertThat(path.messages()).isEqualTo(1);
        assertThat(path.ranks()).extracting(CriticalPath.OnRank::rank).containsExactly(1, 0);
    }

    @Test
    void aRendezvousWaitsForALateReceiver() {
        var program = new Program(2);
        program.rank(0).compute(1).send(1, 0, 1000).compute(5);
        program.rank(1).compute(50).receive(0, 0);

        JobResult job = diagnose(program);

        assertThat(job.criticalPath().ranks().get(0).rank()).isEqualTo(1);
        assertThat(us(job.criticalPath().computeS())).containsExactly(55);
        assertThat(us(job.ranks().causedWaitS())).containsExactly(0, 49);
    }

    @Test
    void aProbeOfAMessageThatWasAnnouncedLongAgoDoesNotLeadToItsSender() {
        var program = new Program(2);
        program.rank(0).isend(1, 0, 1000, 0);
        program.rank(1)
                .compute(50)
                .add(EventKind.PROBE, Operation.BARRIER, 0, 0, 0, Event.NONE)
                .compute(10);
        CriticalPath path = diagnose(program, "mpi.handshake=true").criticalPath();

        assertThat(us(path.computeS(), path.networkS())).containsExactly(60, 0);
        assertThat(path.ranks()).extracting(CriticalPath.OnRank::rank).containsExactly(1);
    }

    @Test
    void waitingIsChargedToTheRankThatHeldUpTheOneWaitedFor() {
        var program = new Program(3);
        program.rank(0).compute(100).send(1, 0, 0);
        program.rank(1).receive(0, 0).compute(10).send(2, 0, 0);
        program.rank(2).receive(1, 0);

        // Both wait 100 us for rank 0, and rank 2 also for rank 1's receive and computing.
        assertThat(us(diagnose(program).ranks().causedWaitS())).containsExactly(200, 12, 0);
    }

    @Test
    void theLateRankIsChargedEvenIfAnotherMessageArrivesLast() {
        var program = new Program(3);
        program.rank(0).ireceive(1, 0, 0).ireceive(2, 0, 1).awaitAll();
        program.rank(1).send(0, 0, 100_000);
        program.rank(2).compute(30).send(0, 0, 0);

        JobResult job = diagnose(program);

        assertThat(us(job.ranks().causedWaitS())).containsExactly(0, 0, 30);
        assertThat(job.criticalPath().computeS()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpi.eager_limit=0 B", "mpi.offload.latency=1 us"})
    void aCollectiveLeadsBackToItsLastMember(String override) {
        var program = new Program(8).rank(5).compute(100).everyRank(p -> p.collective(Operation.ALLREDUCE, 8));

        JobResult job = diagnose(program, override);

        assertThat(job.criticalPath().ranks().get(0).rank()).isEqualTo(5);
        assertThat(us(job.criticalPath().computeS(), job.ranks().causedWaitS()[5]))
                .containsExactly(100, 700);
    }

    /** Long enough to be folded several times. */
    @Test
    void aLongPathAddsUpToTheRunAndTheChargesToTheWaiting() {
        var random = new Random(1);
        var program = new Program(8);
        double slowestUs = 0;
        for (int round = 0; round < 12_000; round++) {
            int[] us = random.ints(8, 100, 200).map(each -> 100 * each).toArray();
            slowestUs += Arrays.stream(us).max().orElseThrow();
            program.everyRank(p -> p.compute(us[p.rank()]).collective(Operation.BARRIER, 0));
        }
        JobResult job = diagnose(program);

        CriticalPath path = job.criticalPath();
        assertThat(path.computeS()).isCloseTo(slowestUs * 1e-6, within(1e-6 * slowestUs * 1e-6));
        assertThat(path.computeS() + path.networkS()).isCloseTo(job.timeS(), within(1e-9));
        assertThat(job.sites().stream().mapToDouble(SiteTimes::pathComputeS).sum())
                .isCloseTo(path.computeS(), within(1e-9));
        assertThat(Arrays.stream(job.ranks().causedWaitS()).sum())
                .isCloseTo(Arrays.stream(job.ranks().waitS()).sum(), within(1e-6));
        assertThat(path.course()).hasSizeLessThan(1000);
    }
}
