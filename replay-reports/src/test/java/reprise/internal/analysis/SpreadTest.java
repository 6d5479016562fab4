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
    void tiesDoNotChain() {
        List<Spread> steps = List.of(exactly(100), exactly(100.8), exactly(101.6), exactly(102.4), exactly(110));

        assertThat(Spread.places(steps, 0.01)).containsExactly(1, 1, 3, 3, 5);
    }

    private static Spread exactly(double value) {
        return new Spread(value, value, value);
    }
}
