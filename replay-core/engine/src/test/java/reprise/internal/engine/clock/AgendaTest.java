package reprise.internal.engine.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgendaTest {
    /** With many more times than the timers remember, equal ones end up in several batches. */
    @ParameterizedTest
    @CsvSource({"3, 20000", "5000, 20000", "100000, 500"})
    void runsActionsByTimeAndEqualTimesInTheOrderOfScheduling(int times, int count) {
        int[] timesS = new Random(1).ints(count, 1, times + 1).toArray();
        var agenda = new Agenda();
        List<Integer> ran = new ArrayList<>();
        IntStream.range(0, count)
                .forEach(action -> agenda.at(timesS[action], () -> {
                    assertThat(agenda.nowS()).isEqualTo(timesS[action]);
                    ran.add(action);
                }));

        agenda.run();

        assertThat(ran)
                .isEqualTo(IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparingInt(action -> timesS[action]))
                        .toList());
    }

    /** Long enough for the actions that have run to be let go of many times. */
    @ParameterizedTest
    @CsvSource({"1", "700", "9000"})
    void runsWhatActionsAddWithinAnInstantInTurn(int chains) {
        int count = 50_000;
        var agenda = new Agenda();
        List<Integer> ran = new ArrayList<>();
        IntConsumer[] add = new IntConsumer[1];
        add[0] = action -> agenda.soon(() -> {
            ran.add(action);
            if (action + chains < count) {
                add[0].accept(action + chains);
            }
        });
        IntStream.range(0, chains).forEach(add[0]);

        agenda.run();

        assertThat(ran).isEqualTo(IntStream.range(0, count).boxed().toList());
    }
}
