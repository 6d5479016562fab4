package reprise.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpreadTest {
    @Test
    void aGapWithinEitherSpreadIsATie() {
        var steady = new Spread(100, 100, 100);

        assertThat(steady.ties(new Spread(104, 102, 107), 0)).isTrue();
        assertThat(new Spread(104, 102, 107).ties(steady, 0)).isTrue();
        assertThat(steady.ties(new Spread(104, 103, 105), 0)).isFalse();
        assertThat(steady.ties(new Spread(104, 103, 105), 0.05)).isTrue();
    }

    @Test
    void aStraySeedOnTheFarSideMakesNoTie() {
        // Nine seeds at 150 and one at 300; then nine at 100 and one at 10.
        var slow = new Spread(165, 150, 300);
        var fast = new Spread(91, 10, 100);

        assertThat(exactly(100).ties(slow, 0.01)).isFalse();
        assertThat(fast.ties(exactly(150), 0.01)).isFalse();
        assertThat(slow.ties(exactly(250), 0.01)).isTrue();
    }

    @Test
    void tiesDoNotChain() {
        List<Spread> steps = List.of(exactly(100), exactly(100.8), exactly(101.6), exactly(102.4), exactly(110));

        assertThat(Spread.places(steps, step -> step, 0.01))
                .containsExactly(steps.subList(0, 2), steps.subList(2, 4), steps.subList(4, 5));
    }

    @Test
    void aWideSpreadTiesWithTheBestPastASteadyLoser() {
        Spread wide = new Spread(110, 95, 125);

        assertThat(Spread.places(List.of(exactly(100), exactly(105), wide), each -> each, 0.01))
                .containsExactly(List.of(exactly(100), wide), List.of(exactly(105)));
    }

    private static Spread exactly(double value) {
        return new Spread(value, value, value);
    }
}
