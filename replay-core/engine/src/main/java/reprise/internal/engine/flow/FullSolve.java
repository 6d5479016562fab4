package reprise.internal.engine.flow;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Progressive filling of all flows at once: the tightest link or flow limit fixes its flows, and the rest share what is
 * left. It always ends, which the incremental solver has been tested but not proved to do, so it is that one's way out.
 */
final class FullSolve {
    private final Links links;
    private final Flows flows;
    private final LinkHeap tightest = new LinkHeap();
    private final double[] load;
    /** For each link, the weight of its flows that are not fixed yet. Their rate is 0. */
    private final int[] rising;

    FullSolve(Links links, Flows flows) {
        this.links = links;
        this.flows = flows;
        load = new double[links.count()];
        rising = IntStream.range(0, links.count()).map(links.members::weight).toArray();
    }

    /** @param wholes the active pools, and the active flows that are in none */
    void solve(IntList wholes, double nowS) {
        var active = new IntList();
        for (int i = 0; i < wholes.size(); i++) {
            int whole = wholes.get(i);
            if (flows.isPool(whole)) {
                Arrays.stream(flows.path[whole], 1, flows.path[whole][0] + 1).forEach(active::add);
            } else {
                active.add(whole);
            }
        }
        double[] before = new double[active.size()];
        Arrays.setAll(before, i -> flows.rate(active.get(i)));
        fill(active);
        for (int i = 0; i < active.size(); i++) {
            int flow = active.get(i);
            if (flows.whole(flow) != flow) {
                flows.memberChanged(flow, flows.rate(flow) - before[i], nowS);
            }
        }
    }

    /** Sets the rate and bottleneck of these flows, and every link's level and load. */
    private void fill(IntList active) {
        for (int link = 0; link < load.length; link++) {
            links.setLevel(link, Links.UNLIMITED);
            if (rising[link] > 0) {
                tightest.add(link, share(link));
            }
        }
        IntStream.range(0, active.size()).forEach(i -> flows.setRate(active.get(i), 0));
        IntStream.range(0, active.size())
                .mapToObj(active::get)
                .sorted(Comparator.comparingDouble(flows::limit))
                .forEachOrdered(flow -> {
                    fillLinksBelow(flows.limit(flow));
                    fix(flow, flows.limit(flow), Flows.NO_LINK);
                });
        for (int link = 0; link < load.length; link++) {
            links.set(link, links.level(link), load[link]);
        }
    }

    private void fillLinksBelow(double rate) {
        while (!tightest.isEmpty() && tightest.firstKey() < rate) {
            double key = tightest.firstKey();
            int link = tightest.removeFirst();
            if (rising[link] > 0 && share(link) > key) {
                tightest.add(link, share(link));
            } else if (rising[link] > 0) {
                links.setLevel(link, key);
                int[] members = new int[links.members.count(link) + 1];
                links.members.copy(link, members, flows);
                for (int i = 0; i < members.length - 1; i++) {
                    fix(members[i], key, link);
                }
            }
        }
    }

    private double share(int link) {
        return (links.capacity(link) - load[link]) / rising[link];
    }

    private void fix(int flow, double rate, int bottleneck) {
        if (flows.rate(flow) == 0) {
            flows.setRate(flow, rate);
            flows.setBottleneck(flow, bottleneck);
            int[] path = flows.path[flow];
            for (int hop = 1; hop <= path[0]; hop++) {
                load[path[hop]] += flows.weight(flow) * rate;
                rising[path[hop]] -= flows.weight(flow);
            }
        }
    }
}
