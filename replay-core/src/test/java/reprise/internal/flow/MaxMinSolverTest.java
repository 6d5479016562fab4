package reprise.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reprise.internal.flow.ProgressiveFilling.Demand;

class MaxMinSolverTest {
    private static final class Probe extends Flow {
        final Demand demand;
        double leftBytes;

        Probe(Demand demand, double bytes) {
            this.demand = demand;
            leftBytes = bytes;
        }

        @Override
        public void run() {}
    }

    private static Probe start(MaxMinSolver solver, Link[] links, double bytes, double limit, int... route) {
        Link[] way = Arrays.stream(route).mapToObj(link -> links[link]).toArray(Link[]::new);
        double peak = Arrays.stream(way).mapToDouble(Link::capacityBytesPerS).reduce(limit, Math::min);
        var probe = new Probe(new Demand(route, peak), bytes);
        solver.start(probe, way, peak, bytes);
        return probe;
    }

    @Test
    void aFlowHeldBackElsewhereLeavesItsShareToTheOthers() {
        // Link 0 (4 B/s) carries a and b: 2 each. Link 1 (10 B/s) carries b and c, so c gets 8.
        Link[] links = {new Link(4), new Link(10)};
        var solver = new MaxMinSolver(0);
        Probe a = start(solver, links, 2, 100, 0);
        Probe b = start(solver, links, 10, 100, 0, 1);
        Probe c = start(solver, links, 26, 100, 1);
        solver.solve(0);
        assertThat(new double[] {a.rateBytesPerS(), b.rateBytesPerS(), c.rateBytesPerS()})
                .containsExactly(2, 2, 8);
        // At 1 s a ends. Then b has 8 B left at 4 B/s, and c has 18 B at 6 B/s, then 6 B at 10 B/s.
        List<Double> finishesS = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            finishesS.add(solver.nextFinishS());
            solver.finishNext();
            solver.solve(finishesS.get(i));
        }
        assertThat(finishesS).containsExactly(1.0, 3.0, 3.6);
    }

    /** Patience 0 sends every solve down the full path; three links make lists long enough to be swept. */
    @ParameterizedTest
    @CsvSource({"200, 12, 40", "200, 60, 80", "200, 3, 150", "0, 12, 40"})
    void agreesWithProgressiveFillingAtEveryEvent(int patience, int linkCount, int mostFlows) {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            boolean ties = seed % 2 == 0;
            double[] capacities =
                    random.doubles(linkCount, 1, 10).map(c -> ties ? 4 : c).toArray();
            Link[] links = Arrays.stream(capacities).mapToObj(Link::new).toArray(Link[]::new);
            var solver = new MaxMinSolver(0, patience);
            List<Probe> active = new ArrayList<>();
            double nowS = 0;
            for (int event = 0; event < 120; event++) {
                for (int more = random.nextInt(5); more >= 0 && active.size() < mostFlows; more--) {
                    int[] route = random.ints(1 + random.nextInt(5), 0, linkCount)
                            .distinct()
                            .toArray();
                    double limit = random.nextInt(5) == 0 ? 0.05 + random.nextDouble() : 100;
                    active.add(start(solver, links, ties ? 1 : 0.1 + random.nextDouble(), limit, route));
                }
                solver.solve(nowS);
                double[] expected = ProgressiveFilling.rates(
                        capacities, active.stream().map(probe -> probe.demand).toList());
                assertThat(active.stream().mapToDouble(Flow::rateBytesPerS).toArray())
                        .containsExactly(expected, within(1e-8));
                double nextS = Math.max(nowS, solver.nextFinishS());
                for (int i = 0; i < expected.length; i++) {
                    active.get(i).leftBytes -= expected[i] * (nextS - nowS);
                }
                nowS = nextS;
                var ended = (Probe) solver.finishNext();
                assertThat(ended.leftBytes).isCloseTo(0, within(1e-7));
                active.remove(ended);
            }
        }
    }

    @Test
    void aToleranceBoundsHowFarALinkIsOverfull() {
        var random = new Random(1);
        Link[] links = random.doubles(20, 1, 10).mapToObj(Link::new).toArray(Link[]::new);
        var solver = new MaxMinSolver(0.05);
        List<Probe> active = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            active.add(start(
                    solver, links, 1, 100, random.ints(3, 0, 20).distinct().toArray()));
            solver.solve(0);
        }
        double[] loads = new double[links.length];
        active.forEach(probe -> Arrays.stream(probe.demand.links()).forEach(l -> loads[l] += probe.rateBytesPerS()));
        for (int link = 0; link < links.length; link++) {
            assertThat(loads[link]).isLessThanOrEqualTo(1.05 * links[link].capacityBytesPerS());
        }
    }
}
