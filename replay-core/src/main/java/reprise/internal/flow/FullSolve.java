package reprise.internal.flow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Progressive filling of all flows at once: the tightest link or flow limit fixes its flows, and the rest share what is
 * left. It always ends, which the incremental solver has been tested but not proved to do, so it is that one's way out.
 */
final class FullSolve {
    private final LinkHeap tightest = new LinkHeap();

    private FullSolve() {}

    /** Sets the rate and bottleneck of these flows, which are all that are active, and their links' levels and loads. */
    static void solve(List<Flow> flows) {
        new FullSolve().fill(flows);
    }

    private void fill(List<Flow> flows) {
        // Until a flow is fixed its rate is 0, and a link's `active` counts its flows that are not.
        for (Flow flow : flows) {
            flow.rateBytesPerS = 0;
            flow.bottleneck = null;
            for (Link link : flow.links) {
                link.levelBytesPerS = Double.POSITIVE_INFINITY;
                link.loadBytesPerS = 0;
                if (!link.marked) {
                    link.marked = true;
                    link.sweep();
                    tightest.add(link, share(link));
                }
            }
        }
        List<Flow> byLimit = new ArrayList<>(flows);
        byLimit.sort(Comparator.comparingDouble(flow -> flow.limitBytesPerS));
        for (Flow flow : byLimit) {
            fillLinksBelow(flow.limitBytesPerS);
            if (flow.rateBytesPerS == 0) {
                fix(flow, flow.limitBytesPerS);
            }
        }
        for (Flow flow : flows) {
            for (Link link : flow.links) {
                link.active = link.listed;
                link.marked = false;
            }
        }
    }

    private void fillLinksBelow(double rateBytesPerS) {
        while (!tightest.isEmpty() && tightest.firstKey() < rateBytesPerS) {
            double key = tightest.firstKey();
            Link link = tightest.removeFirst();
            if (link.active > 0 && share(link) > key) {
                tightest.add(link, share(link));
            } else if (link.active > 0) {
                link.levelBytesPerS = key;
                for (int i = 0; i < link.listed; i++) {
                    if (link.flows[i].rateBytesPerS == 0) {
                        link.flows[i].bottleneck = link;
                        fix(link.flows[i], key);
                    }
                }
            }
        }
    }

    private static double share(Link link) {
        return (link.capacityBytesPerS - link.loadBytesPerS) / link.active;
    }

    private static void fix(Flow flow, double rateBytesPerS) {
        flow.rateBytesPerS = rateBytesPerS;
        for (Link link : flow.links) {
            link.loadBytesPerS += rateBytesPerS;
            link.active--;
        }
    }
}
