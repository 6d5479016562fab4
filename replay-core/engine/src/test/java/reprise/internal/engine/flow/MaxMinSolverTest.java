package reprise.internal.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reprise.internal.engine.clock.Actions;
import reprise.internal.engine.flow.ProgressiveFilling.Demand;

class MaxMinSolverTest {
    /** A solver, and beside it each flow's remaining bytes by the oracle's rates. */
    private static final class Rig {
        final MaxMinSolver solver;
        final double[] capacities;
        final Link[] links;
        final List<Probe> active = new ArrayList<>();
        double nowS;

        Rig(MaxMinSolver solver, double... capacities) {
            this.solver = solver;
            this.capacities = capacities;
            links = Arrays.stream(capacities)
                    .mapToObj(capacity -> link(solver, capacity))
                    .toArray(Link[]::new);
        }

        void start(double bytes, double limit, int... route) {
            double peak =
                    Arrays.stream(route).mapToDouble(link -> capacities[link]).reduce(limit, Math::min);
            var probe = new Probe(
                    flow(
                            solver,
                            peak,
                            Arrays.stream(route).mapToObj(link -> links[link]).toArray(Link[]::new)),
                    new Demand(route, peak),
                    bytes);
            active.add(probe);
            solver.start(probe.flow, bytes, () -> {
                assertThat(probe.leftBytes).isCloseTo(0, within(1e-7));
                active.removeIf(strand -> strand == probe);
                solver.release(probe.flow);
            });
        }

        /** To the oracle, one more flow that is like this one. */
        void addStrand(int index) {
            solver.addStrand(active.get(index).flow);
            active.add(active.get(index));
        }

        double[] solve() {
            solver.solve(nowS);
            return active.stream()
                    .mapToDouble(probe -> probe.flow.rateBytesPerS())
                    .toArray();
        }

        /** Checks the rates, and goes on to the next end. */
        double step() {
            double[] expected = ProgressiveFilling.rates(
                    capacities, active.stream().map(probe -> probe.demand).toList());
            assertThat(solve()).containsExactly(expected, within(1e-8));
            double nextS = Math.max(nowS, solver.nextEventS(nowS, Double.POSITIVE_INFINITY));
            for (int i = 0; i < expected.length; i++) {
                active.get(i).leftBytes -= active.indexOf(active.get(i)) == i ? expected[i] * (nextS - nowS) : 0;
            }
            nowS = nextS;
            var followers = new Actions();
            solver.advanceTo(nowS + 1e-12, followers);
            followers.runAll();
            return nowS;
        }
    }

    private static final class Probe {
        final Flow flow;
        final Demand demand;
        double leftBytes;

        Probe(Flow flow, Demand demand, double bytes) {
            this.flow = flow;
            this.demand = demand;
            leftBytes = bytes;
        }
    }

    @Test
    void aFlowHeldBackElsewhereLeavesItsShareToTheOthers() {
        // Link 0 (4 B/s) carries a and b: 2 each. Link 1 (10 B/s) carries b and c, so c gets 8.
        var rig = new Rig(new MaxMinSolver(0), 4, 10);
        rig.start(2, 100, 0);
        rig.start(10, 100, 0, 1);
        rig.start(26, 100, 1);
        assertThat(rig.solve()).containsExactly(2, 2, 8);
        // At 1 s a ends. Then b has 8 B left at 4 B/s, and c has 18 B at 6 B/s, then 6 B at 10 B/s.
        assertThat(List.of(rig.step(), rig.step(), rig.step())).containsExactly(1.0, 3.0, 3.6);
    }

    @ParameterizedTest
    @CsvSource({"200", "0"})
    void theMembersOfAPoolEndTogether(int patience) {
        // One member has link 0 (4 B/s). The other shares link 1 (10 B/s) with a flow of 10 B, which ends at 2 s. By
        // then
        // they have taken 18 of the pool's 46 B, and the rest goes at 14 B/s.
        var solver = new MaxMinSolver(0, patience, 0);
        Link slow = link(solver, 4);
        Link fast = link(solver, 10);
        double[] nowS = {0};
        double[] endsS = new double[2];
        Flow pool = solver.startPool(46, () -> endsS[0] = nowS[0]);
        Flow[] members = {flow(solver, 4, slow), flow(solver, 10, fast)};
        solver.join(pool, members[0]);
        solver.join(pool, members[1]);
        solver.start(flow(solver, 10, fast), 10, () -> endsS[1] = nowS[0]);
        drain(solver, nowS);
        assertThat(endsS).containsExactly(new double[] {4, 2}, within(1e-9));
        assertThat(Arrays.stream(members).mapToDouble(Flow::takenBytes).toArray())
                .containsExactly(new double[] {16, 30}, within(1e-6));
    }

    private static Link link(MaxMinSolver solver, double bytesPerS) {
        return solver.add(new Link(0, bytesPerS));
    }

    private static Flow flow(MaxMinSolver solver, double limitBytesPerS, Link... links) {
        Flow flow = solver.newFlow();
        Arrays.stream(links).forEach(flow::add);
        return flow.limitedTo(limitBytesPerS, MaxMinSolver.FULL_WEIGHT);
    }

    /** Runs all flows to their ends. */
    private static void drain(MaxMinSolver solver, double[] nowS) {
        for (double nextS = solver.nextEventS(0, Double.POSITIVE_INFINITY);
                nextS < Double.POSITIVE_INFINITY;
                nextS = solver.nextEventS(nextS, Double.POSITIVE_INFINITY)) {
            var followers = new Actions();
            nowS[0] = nextS;
            solver.advanceTo(nextS, followers);
            followers.runAll();
        }
    }

    /**
     * Flows of different sizes on one link end one by one, and each end visits the rest: n^2 / 2 visits, against 30 n +
     * 1,000 that are allowed. Those of one size are visited once. Flow i ends when each has had its size, or all it needs.
     */
    @ParameterizedTest
    @CsvSource({"60, 1, true", "2000, 0, true", "2000, 1, false", "2000, 0.001, false"})
    void staysExactWhileThatIsCheapAndCloseAfterwards(int flows, double moreBytes, boolean exact) {
        var solver = new MaxMinSolver(MaxMinSolver.AS_NEEDED, 200, 1000);
        Link route = link(solver, 1);
        double[] nowS = {0};
        double[] errors = new double[flows];
        double endedBytes = 0;
        for (int i = 0; i < flows; i++) {
            int flow = i;
            double bytes = 1 + i * moreBytes;
            double expectedS = endedBytes + (flows - i) * bytes;
            errors[flow] = 1;
            solver.start(flow(solver, 1, route), bytes, () -> errors[flow] = nowS[0] / expectedS - 1);
            endedBytes += bytes;
        }
        drain(solver, nowS);
        assertThat(solver.tolerance() == 0).isEqualTo(exact);
        assertThat(Arrays.stream(errors).map(Math::abs).max().orElseThrow()).isLessThan(exact ? 1e-12 : 0.005);
        assertThat(nowS[0]).isCloseTo(endedBytes, within(0.0005 * endedBytes));
    }

    @Test
    void aSmallChangeIsNotPutOffForGood() {
        // Two of 100 flows end at 100 s, which leaves the link within the tolerance. It must still fill up.
        var solver = new MaxMinSolver(MaxMinSolver.AS_NEEDED, 200, -1_000_000);
        Link route = link(solver, 1);
        for (int i = 0; i < 100; i++) {
            solver.start(flow(solver, 1, route), i < 2 ? 1 : 100, () -> {});
        }
        double[] nowS = {0};
        drain(solver, nowS);
        assertThat(nowS[0]).isCloseTo(2 + 98 * 100, within(1e-6));
    }

    /** Patience 0 sends every solve down the full path; bursts on two links make lists long enough to note places. */
    @ParameterizedTest
    @CsvSource({"200, 12, 40, 5", "200, 60, 80, 5", "200, 2, 200, 30", "0, 12, 40, 5"})
    void agreesWithProgressiveFillingAtEveryEvent(int patience, int links, int mostFlows, int burst) {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            boolean ties = seed % 2 == 0;
            var rig = new Rig(
                    new MaxMinSolver(0, patience, 0),
                    random.doubles(links, 1, 10)
                            .map(capacity -> ties ? 4 : capacity)
                            .toArray());
            for (int event = 0; event < 120; event++) {
                for (int more = random.nextInt(burst); more >= 0 && rig.active.size() < mostFlows; more--) {
                    int[] route = random.ints(1 + random.nextInt(5), 0, links)
                            .distinct()
                            .toArray();
                    double limit = random.nextInt(5) == 0 ? 0.05 + random.nextDouble() : 100;
                    rig.start(ties ? 1 : 0.1 + random.nextDouble(), limit, route);
                }
                if (seed % 3 == 0) {
                    rig.addStrand(random.nextInt(rig.active.size()));
                }
                rig.step();
            }
            while (!rig.active.isEmpty()) {
                rig.step();
            }
        }
    }

    @Test
    void manyFlowsEndInOrderThoughTheirRatesChange() {
        // Each link of 1 B/s has flows of x and 3x bytes. The first ends at 2x, and brings the second forward from 6x
        // to 4x.
        var solver = new MaxMinSolver(0);
        var random = new Random(1);
        double[] nowS = {0};
        double[] errors = new double[12_000];
        Arrays.fill(errors, 1);
        for (int i = 0; i < errors.length; i += 2) {
            int first = i;
            Link route = link(solver, 1);
            double bytes = 1 + random.nextInt(5000);
            solver.start(flow(solver, 1, route), bytes, () -> errors[first] = nowS[0] - 2 * bytes);
            solver.start(flow(solver, 1, route), 3 * bytes, () -> errors[first + 1] = nowS[0] - 4 * bytes);
        }
        drain(solver, nowS);
        assertThat(errors).containsOnly(new double[] {0}, within(1e-6));
    }

    @Test
    void aToleranceBoundsHowFarALinkIsOverfull() {
        var random = new Random(1);
        var rig = new Rig(new MaxMinSolver(0.05), random.doubles(20, 1, 10).toArray());
        for (int i = 0; i < 300; i++) {
            rig.start(1, 100, random.ints(3, 0, 20).distinct().toArray());
            double[] rates = rig.solve();
            double[] loads = new double[rig.capacities.length];
            for (int flow = 0; flow < rates.length; flow++) {
                for (int link : rig.active.get(flow).demand.links()) {
                    loads[link] += rates[flow] / rig.capacities[link];
                }
            }
            assertThat(Arrays.stream(loads).max().orElseThrow()).isLessThanOrEqualTo(1.05);
        }
    }
}
