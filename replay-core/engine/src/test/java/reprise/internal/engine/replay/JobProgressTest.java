package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import reprise.internal.base.Progress;
import reprise.internal.engine.network.Model;
import reprise.internal.trace.Operation;

class JobProgressTest {
    @Test
    void oneLongCollectiveAdvancesEvenlyToTheEnd() {
        int ranks = 300;
        List<Long> advances = new ArrayList<>();
        Progress progress = (name, steps) -> new Progress.Task() {
            @Override
            public void advance(long more) {
                advances.add(more);
            }

            @Override
            public void close() {}
        };

        // A ring, so 300 x 299 messages, and two events a rank.
        new Program(ranks)
                .everyRank(p -> p.collective(Operation.ALLGATHER, 4096))
                .replay(
                        Program.star("topology.nodes=300"),
                        new ReplaySettings(1, Model.FLOW, 0, progress, null, false));

        assertThat(advances.stream().mapToLong(Long::longValue).sum()).isEqualTo(2L * ranks);
        assertThat(advances).hasSizeGreaterThan(20);
        assertThat(advances.subList(0, advances.size() - 1))
                .allSatisfy(more -> assertThat(more).isCloseTo(2L * ranks / advances.size(), within(2L)));
    }
}
