package reprise.internal.experiments.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reprise.internal.engine.replay.Program;
import reprise.internal.experiments.plan.ReplayPlan;
import reprise.internal.experiments.plan.Siting;
import reprise.internal.experiments.rank.Ties;
import reprise.internal.experiments.run.Method;
import reprise.internal.experiments.run.Runner;
import reprise.internal.machine.Machine;
import reprise.internal.machine.TestMachines;
import reprise.internal.machine.placement.PlacementChoice;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;
import reprise.internal.trace.Trace;

class AdvisorTest {
    /** Recursive doubling moves three times the vector and a ring under twice, but no variable here reaches MPI_Iallreduce. */
    @ParameterizedTest
    @CsvSource({"-1, 1", "0, 0"})
    void onlyABlockingCallGetsAVariable(int request, int remedies) {
        Trace trace = new Program(8)
                .everyRank(p -> p.add(EventKind.COLLECTIVE, Operation.ALLREDUCE, Event.NONE, 0, 8_000_000, request)
                        .awaitAll())
                .trace();
        Machine machine = TestMachines.of("{kind: star, nodes: 8}", "mpi.algorithms.allreduce=recursive-doubling");

        assertThat(unasked(trace, machine).remedies()).hasSize(remedies);
    }

    /** A ring of 1,024 makes 2 x 1,024 x 1,023 messages, and recursive doubling 10 x 1,024. */
    @Test
    void anAlgorithmOfMillionsOfMessagesIsNamedAndNotTriedUnasked() {
        Trace trace = new Program(1024)
                .everyRank(p -> p.collective(Operation.ALLREDUCE, 65_536))
                .trace();

        assertThat(unasked(trace, TestMachines.of("{kind: star, nodes: 1024}")).untried())
                .containsExactly("allreduce as ring");
    }

    private static Advice unasked(Trace trace, Machine machine) {
        var plan = new ReplayPlan(
                trace,
                machine,
                new Siting(PlacementChoice.LINEAR, null),
                new ReplayPlan.Baseline.Uncontended(),
                Method.DEFAULT,
                scenario -> List.of());

        return Advisor.of(Runner.PLAIN.run(plan), Runner.PLAIN, Method.DEFAULT, Ties.DEFAULT, false);
    }
}
