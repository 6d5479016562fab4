package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reprise.internal.base.Note;
import reprise.internal.engine.network.Model;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.transport.Transport;
import reprise.internal.machine.Machine;
import reprise.internal.machine.placement.Placement;

/** Two leaves share one link, which the background fills from node 1 to node 3. */
class BackgroundTest {
    private final Machine tree =
            Program.machine("kind: fat-tree, children: [2, 2], parents: [1, 1]", "links.latency=0");

    private ReplayResult beside(Program job, Program background, double startS, double tolerance) {
        return Replay.run(
                tree,
                List.of(
                        new Job("job", job.trace(), new Placement("own", new int[] {0, 2}), startS, false),
                        new Job("noise", background.trace(), new Placement("own", new int[] {1, 3}), 0, true)),
                ReplaySettings.exact(1).withTolerance(tolerance));
    }

    private static Program stream() {
        return new Program(2).rank(0).send(1, 0, 1000).rank(1).receive(0, 0);
    }

    @Test
    void roundsBeforeAJobStartsAreSkipped() {
        var job = new Program(2).rank(0).send(1, 0, 1_000_000).rank(1).receive(0, 0);

        assertThat(beside(job, stream(), 600, 0).job().timeS()).isCloseTo(2e-3, withinPercentage(0.1));
    }

    /** Were its chunks not longer too, it would find more routes, and load more links, than it does at its own pace. */
    @ParameterizedTest
    @ValueSource(doubles = {2048, 65_536, 1 << 20})
    void inSlowMotionAMessageTakesTheSameRoutes(double bytes) {
        assertThat(arrivalS(bytes, 64)).isCloseTo(64 * arrivalS(bytes, 1), withinPercentage(1e-6));
    }

    private static double arrivalS(double bytes, double stretch) {
        Machine dragonfly = Program.machine(
                "kind: dragonfly, groups: 9, routers_per_group: 4, nodes_per_router: 2",
                "routing=ugal-l",
                "links.latency=0",
                "links.global.bandwidth=100 MB/s");
        var transport = new Transport(dragonfly, Model.FLOW, 1, 0);
        Port source = transport.port(0, 0, 1).stretched(stretch);
        transport.send(source, transport.port(40, 0, 1), stretch * bytes, 0, false, () -> {});
        transport.agenda().run();
        return transport.agenda().nowS();
    }

    @Test
    void inSlowMotionItLoadsALinkForTheSameShareOfTheTime() {
        var random = new Random(1);
        var job = new Program(2);
        for (int i = 0; i < 4000; i++) {
            double us = 10_000 + 10_000 * random.nextDouble();
            job.rank(0).compute(us).send(1, 0, 1000).rank(1).compute(us).receive(0, 0);
        }
        var halfTheTime = stream().everyRank(p -> p.compute(1));

        ReplayResult result = beside(job, halfTheTime, 0, 1e-6);

        // Half of the messages have the link to themselves, and half share it.
        assertThat(result.job().ranks().networkS()[0]).isCloseTo(4000 * 1.5e-6, withinPercentage(3));
        assertThat(result.notes()).extracting(Note::code).contains("slow-background");
    }
}
