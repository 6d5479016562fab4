package reprise.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.Table;

/** Uses the API as a user's program does. What compiles and passes here must keep doing so. */
class ApiTest {
    @TempDir
    Path folder;

    private Machine slow;
    private Machine fast;

    @BeforeEach
    void machines() throws IOException {
        Path file = Files.writeString(
                folder.resolve("slow.yaml"), "topology: {kind: star, nodes: 8}\nlinks: {bandwidth: 1 GB/s}\n");
        slow = Machine.load(file.toString());
        fast = slow.with("name=fast", "links.bandwidth=4 GB/s");
    }

    /** Seven steps of 1 MB: 7 ms at 1 GB/s. */
    private static Trace alltoall() {
        return Trace.generate("alltoall", 8, 1, 1_000_000, Duration.ZERO);
    }

    private static void assertCell(Table table, String column, double expected) {
        assertThat(table.doubleColumn(column).get(0)).isCloseTo(expected, withinPercentage(1e-6));
    }

    @Test
    void aReplayGivesItsTimeAndSlowdown() {
        try (Trace trace = alltoall()) {
            Results results = Replay.of(trace, slow)
                    .placement("random")
                    .seed(2)
                    .baseline(fast)
                    .run(folder.resolve("out"));
            assertCell(results.table("summary"), "time_s", 7e-3);
            assertCell(results.table("collectives"), "slowdown", 4);
            assertThat(results.warnings()).anyMatch(line -> line.contains("MPICH"));
            assertThat(folder.resolve("out/report.html")).content().contains(slow.name());
            Table alone = Replay.of(trace, slow).withoutBaseline().run().table("collectives");
            assertThat(alone.doubleColumn("slowdown").isMissing(0)).isTrue();
        }
    }

    @Test
    void aComparisonRanksTheFasterMachineFirst() {
        try (Trace trace = alltoall()) {
            Table ranking = Comparison.of(trace, slow, fast)
                    .placements("linear")
                    .routings("minimal")
                    .seeds(2)
                    .run()
                    .table("candidates");
            assertThat(ranking.stringColumn("machine").asList()).containsExactly("fast", "slow");
            assertCell(ranking, "slowdown", 0.25);
        }
    }

    @Test
    void aStudyScoresABidByItsSpeedUp() throws IOException {
        Files.writeString(folder.resolve("fast.yaml"), fast.yaml());
        Path file = Files.writeString(folder.resolve("study.yaml"), """
                applications:
                  - {name: transpose, generate: {pattern: alltoall, ranks: 8, iterations: 1, bytes: 1 MB}}
                reference: {name: today, machine: slow.yaml}
                bids:
                  - {name: bid, machine: fast.yaml}
                """);
        Results results = Study.run(file, folder.resolve("study"));
        assertCell(results.table("scores"), "score", 4);
        assertCell(Study.table(folder.resolve("study"), "scores"), "score", 4);
        assertThat(results.answer()).contains("bid");
    }

    @Test
    void aStoredTraceKeepsItsTraffic() {
        try (Trace made = Trace.generate("halo3d", 27, 2, 100, Duration.ofMillis(1));
                Trace read = Trace.open(made.write(folder.resolve("halo.arrow")))) {
            assertThat(read.traffic().rowCount()).isEqualTo(27 * 6);
            assertThat(read.traffic().longColumn("bytes").sum()).isEqualTo(27 * 6 * 2 * 100);
            assertThat(read.calls().stringColumn("call").asList()).contains("isend");
            assertThatThrownBy(() -> read.write(folder.resolve("halo.arrow"))).isInstanceOf(RepriseException.class);
        }
    }

    @Test
    void badInputIsOneKindOfException() {
        assertThatThrownBy(() -> slow.with("links.bandwith=1 GB/s"))
                .isInstanceOf(RepriseException.class)
                .hasMessageContaining("bandwidth");
        assertThatThrownBy(() -> Trace.open(folder.resolve("absent"))).isInstanceOf(RepriseException.class);
        try (Trace trace = alltoall()) {
            assertThatThrownBy(() -> Comparison.of(trace, slow).seeds(0)).isInstanceOf(RepriseException.class);
            assertThatThrownBy(() -> Replay.of(trace, slow).run().table("sumary"))
                    .isInstanceOf(RepriseException.class)
                    .hasMessageContaining("summary");
        }
    }

    @Test
    void noReportReplacesAMachineOrPlacementFile() throws IOException {
        Path file = folder.resolve("collectives.csv");
        try (Trace trace = alltoall()) {
            Machine machine = Machine.load(Files.writeString(file, fast.yaml()).toString())
                    .with("node.ranks=1");
            assertThatThrownBy(() -> Replay.of(trace, slow).baseline(machine).run(folder))
                    .hasMessageContaining("is an input");
            assertThatThrownBy(() -> Comparison.of(trace, slow, machine).run(folder))
                    .hasMessageContaining("is an input");
            assertThat(file).hasContent(fast.yaml());

            Files.writeString(file, "0\n1\n2\n3\n4\n5\n6\n7\n");
            assertThatThrownBy(() ->
                            Replay.of(trace, slow).placement("plain:" + file).run(folder))
                    .hasMessageContaining("is an input");
        }
    }

    @Test
    void aClosedTraceIsRefusedHoweverShortItIs() {
        Trace trace = alltoall();
        trace.close();
        assertThatThrownBy(() -> Replay.of(trace, slow).run()).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(trace::calls).hasMessageContaining("closed");
    }
}
