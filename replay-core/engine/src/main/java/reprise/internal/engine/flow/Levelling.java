package reprise.internal.engine.flow;

import static reprise.internal.engine.flow.Link.UNLIMITED;

/** Finds the level that fills one link, given each of its flows' limits elsewhere. */
final class Levelling {
    /** The flows of a link that has so many are unlikely to be in the cache. */
    private static final int FETCHED_AHEAD = 32;

    /** Nor are any where there are so many links. */
    private static final int MANY_LINKS = 1 << 16;

    // For the last link: its flows, and each one's limit elsewhere and weight.
    Flow[] flows = new Flow[64];
    double[] limits = new double[64];
    int[] weights = new int[64];

    /** Keeps the compiler from dropping the reads of {@link #fetch}. */
    double fetched;

    private int links;

    void countLink() {
        links++;
    }

    /**
     * Leaves the link's own level unlimited, for the caller to set. Each flow's bottleneck is left as what sets its limit
     * elsewhere, or as this link if it can only stay so.
     */
    double level(Link link) {
        int count = link.count;
        if (count > flows.length) {
            flows = new Flow[2 * count];
            limits = new double[2 * count];
            weights = new int[2 * count];
        }
        link.copy(flows);
        if (count >= FETCHED_AHEAD || links > MANY_LINKS) {
            fetch(count);
        }
        gatherLimits(link, count);
        return fillingLevel(link, count);
    }

    /** Brings the flows into the cache. In so short a loop their misses overlap, where a solve would wait for each in turn. */
    private void fetch(int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += flows[i].rate + flows[i].links.length;
        }
        fetched = sum;
    }

    private void gatherLimits(Link link, int count) {
        // The level of an overfull link can only fall, so the flows that it already holds back need no second look.
        boolean rising = link.underfull();
        link.level = UNLIMITED;
        for (int i = 0; i < count; i++) {
            Flow flow = flows[i];
            limits[i] = flow.bottleneck != link ? flow.rate : rising ? flow.findBottleneck() : UNLIMITED;
            weights[i] = flow.weight;
        }
    }

    /** The level at which flows with these limits fill a link: raised until no more of them fall below it. */
    private double fillingLevel(Link link, int count) {
        double capacity = link.capacityBytesPerS;
        int weight = link.weight;
        double level = capacity / weight;
        int settled = -1;
        while (true) {
            int below = 0;
            double taken = 0;
            double leastAbove = UNLIMITED;
            for (int i = 0; i < count; i++) {
                double limit = limits[i];
                if (limit < level) {
                    below += weights[i];
                    taken += weights[i] * limit;
                } else if (limit < leastAbove) {
                    leastAbove = limit;
                }
            }
            if (below == weight) {
                return UNLIMITED;
            }
            level = (capacity - taken) / (weight - below);
            if (level <= leastAbove || below <= settled) {
                return level;
            }
            settled = below;
        }
    }
}
