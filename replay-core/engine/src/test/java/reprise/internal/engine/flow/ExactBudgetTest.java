package reprise.internal.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactBudgetTest {
    /** 10,000 flows bring 300,000 visits, and a reserve of 30 million. */
    @ParameterizedTest
    @CsvSource({"false, 1000, 300", "true, 1000, 30300", "true, 10000, 30"})
    void theReserveServesOnlyLinksOfModestCrowds(boolean reserve, int crowd, int expectedSolves) {
        var budget = new ExactBudget(0);
        if (reserve) {
            budget.keepReserve();
        }
        for (int flow = 0; flow < 10_000; flow++) {
            budget.flowStarted();
        }

        int solves = -1;
        for (; !budget.spent(); solves++) {
            budget.linkSolved(crowd);
        }

        assertThat(solves).isEqualTo(expectedSolves);
    }
}
