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

        assertThat(Spread.places(steps, 0.01)).containsExactly(1, 1, 3, 3, 5);
    }

    private static Spread exactly(double value) {
        return new Spread(value, value, value);
    }
}
