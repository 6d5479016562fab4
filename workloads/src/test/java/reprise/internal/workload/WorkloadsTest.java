package reprise.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reprise.internal.trace.Trace;
import reprise.internal.trace.TraceSummary;

class WorkloadsTest {
    @ParameterizedTest
    @CsvSource({
        "158976, 3, 48x48x69",
        "15552, 3, 24x24x27",
        "512, 3, 8x8x8",
        "13, 3, 1x1x13",
        "14, 3, 1x2x7",
        "12, 2, 3x4"
    })
    void theDefaultGridIsTheMostEven(int ranks, int dimensions, String shape) {
        assertThat(Grid.of(new Parameters(ranks, 1, 1), dimensions)).hasToString(shape);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # Six sends a rank, whatever the grid.
            halo3d, 1, 6
            halo3d, 7, 42
            solver, 24, 144
            # Four sweeps over the 2 * 4 + 3 * 3 edges of a 3x4 grid.
            wavefront, 12, 68
            random-pairs, 37, 37
            ping-pong, 5, 4
            incast, 9, 8
            all-to-all, 9, 72
            """)
    void messagesAndComputingAddUp(String pattern, int ranks, long messagesPerIteration) {
        try (Trace trace = Workloads.generate(pattern, new Parameters(ranks, 3, 100, 1001, 1, List.of()))) {
            TraceSummary summary = TraceSummary.of(trace);
            assertThat(summary.p2pMessages()).isEqualTo(3 * messagesPerIteration);
            assertThat(summary.p2pBytes()).isEqualTo(300 * messagesPerIteration);
            assertThat(summary.longestComputeS()).isEqualTo(3003e-9);
        }
    }

    @Test
    void haloNumbersXFastestAndWraps() {
        // On 5x4x3 the strides are 1, 5 and 20, and the steps back from 0 wrap to 4, 15 and 40.
        assertThat(destinations("halo3d", new Parameters(60, 1, 1, 0, 1, List.of(5, 4, 3)))
                        .subList(0, 6))
                .containsExactly(1, 4, 5, 15, 20, 40);
    }

    @Test
    void fftUsesRowsAndColumns() {
        try (Trace trace = Workloads.generate("fft", new Parameters(6, 5, 8))) {
            assertThat(trace.communicators().stream().skip(1).map(each -> each.members()))
                    .containsExactly(
                            new int[] {0, 1}, new int[] {2, 3}, new int[] {4, 5}, new int[] {0, 2, 4}, new int[] {
                                1, 3, 5
                            });
            assertThat(TraceSummary.of(trace).collectiveCalls()).isEqualTo(Map.of("alltoall", 6 * 5 * 2L));
        }
    }

    @Test
    void randomPairsArePermutationsThatFollowTheSeed() {
        List<Integer> first = destinations("random-pairs", new Parameters(1000, 1, 1));
        assertThat(first).hasSize(1000).doesNotHaveDuplicates();
        double distance = 0;
        for (int rank = 0; rank < 1000; rank++) {
            assertThat(first.get(rank)).isNotEqualTo(rank);
            distance += Math.abs(first.get(rank) - rank) / 1000.0;
        }
        // Two uniform points lie a third of the range apart, give or take 236 / sqrt(1000) = 7.5.
        assertThat(distance).isBetween(300.0, 366.0);
        assertThat(destinations("random-pairs", new Parameters(1000, 1, 1))).isEqualTo(first);
        assertThat(destinations("random-pairs", new Parameters(1000, 1, 1, 0, 2, List.of())))
                .isNotEqualTo(first);
    }

    @Test
    void impossibleWorkloadsAreRefusedAtOnce() {
        assertThatThrownBy(() -> Workloads.generate("all-to-all", new Parameters(158_976, 1, 1)))
                .hasMessageContaining("past the limit");
        assertThatThrownBy(() -> Workloads.generate("halo3d", new Parameters(8, 1, 1, 0, 1, List.of(-2, -2, 2))))
                .hasMessageContaining("3 sides whose product is 8");
        assertThatThrownBy(() -> Workloads.generate("incast", new Parameters(1, 1, 1)))
                .hasMessageContaining("at least 2");
    }

    private static List<Integer> destinations(String pattern, Parameters parameters) {
        List<Integer> destinations = new ArrayList<>();
        try (Trace trace = Workloads.generate(pattern, parameters)) {
            TraceSummary.traffic(trace, (source, destination, messages, bytes) -> destinations.add(destination));
        }
        return destinations;
    }
}
