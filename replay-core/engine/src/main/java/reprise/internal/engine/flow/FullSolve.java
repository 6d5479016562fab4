package reprise.internal.engine.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Progressive filling of all flows at once: the tightest link or flow limit fixes its flows, and the rest share what is
 * left. It always ends, which the incremental solver has been tested but not proved to do, so it is that one's way out.
 */
final class FullSolve {
    private static final class Filling {
        double load;

        /** The weight of its flows that are not fixed yet. Their rate is 0. */
        int rising;

        Filling(Link link) {
            rising = link.weight;
        }
    }

    private final LinkHeap tightest = new LinkHeap();
    private final Map<Link, Filling> fillings = new LinkedHashMap<>();

    /** @param wholes the active pools, and the active flows that are in none */
    void solve(List<Flow> wholes, double nowS, double slack) {
        List<Flow> active = new ArrayList<>();
        for (Flow whole : wholes) {
            for (Flow flow = whole.isPool() ? whole.next : whole; flow != null; flow = flow.next) {
                active.add(flow);
            }
        }
        double[] before = active.stream().mapToDouble(flow -> flow.rate).toArray();
        fill(active);
        fillings.forEach((link, filling) -> link.set(link.level, filling.load, slack));
        for (int i = 0; i < before.length; i++) {
            Flow flow = active.get(i);
            if (flow.whole != flow) {
                flow.memberChanged(flow.rate - before[i], nowS);
            }
        }
    }

    /** Sets the rate and bottleneck of these flows, and their links' levels. */
    private void fill(List<Flow> active) {
        for (Flow flow : active) {
            flow.rate = 0;
            Arrays.stream(flow.links, 0, flow.hops).forEach(this::filling);
        }
        for (Link link : fillings.keySet()) {
            link.level = Link.UNLIMITED;
            tightest.add(link, share(link));
        }
        active.stream().sorted(Comparator.comparingDouble(flow -> flow.limit)).forEachOrdered(flow -> {
            fillLinksBelow(flow.limit);
            fix(flow, flow.limit, null);
        });
    }

    private void fillLinksBelow(double rate) {
        while (!tightest.isEmpty() && tightest.firstKey() < rate) {
            double key = tightest.firstKey();
            Link link = tightest.removeFirst();
            if (filling(link).rising > 0 && share(link) > key) {
                tightest.add(link, share(link));
            } else if (filling(link).rising > 0) {
                link.level = key;
                Flow[] members = new Flow[link.count];
                link.copy(members);
                for (Flow member : members) {
                    fix(member, key, link);
                }
            }
        }
    }

    private Filling filling(Link link) {
        return fillings.computeIfAbsent(link, Filling::new);
    }

    private double share(Link link) {
        return (link.capacityBytesPerS - filling(link).load) / filling(link).rising;
    }

    private void fix(Flow flow, double rate, @Nullable Link bottleneck) {
        if (flow.rate == 0) {
            flow.rate = rate;
            flow.bottleneck = bottleneck;
            for (int hop = 0; hop < flow.hops; hop++) {
                Filling filling = filling(flow.links[hop]);
                filling.load += flow.weight * rate;
                filling.rising -= flow.weight;
            }
        }
    }
}
