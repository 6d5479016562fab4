package reprise.internal.engine.flow;

import static reprise.internal.engine.flow.Links.UNLIMITED;

/** Finds the level that fills one link, given each of its flows' limits elsewhere. */
final class Levelling {
    /** The flows of a link that has so many are unlikely to be in the cache. */
    private static final int FETCHED_AHEAD = 32;

    /** Nor are any where there are so many links. */
    private static final int MANY_LINKS = 1 << 16;

    // For the last link: its flows, each one's limit elsewhere, the link that sets that, and its weight.
    int[] ids = new int[64];
    double[] limits = new double[64];
    int[] limitedBy = new int[64];
    int[] weights = new int[64];

    private final Links links;
    private final Members members;
    private final Flows flows;

    Levelling(Links links, Flows flows) {
        this.links = links;
        this.flows = flows;
        members = links.members;
    }

    /** Leaves the link's own level unlimited, for the caller to set. */
    double level(int link) {
        int count = members.count(link);
        if (count >= ids.length) {
            ids = new int[2 * count];
            limits = new double[2 * count];
            limitedBy = new int[2 * count];
            weights = new int[2 * count];
        }
        members.copy(link, ids, flows);
        if (count >= FETCHED_AHEAD || links.count() > MANY_LINKS) {
            flows.fetch(ids, count, link);
        }
        gatherLimits(link, count);
        return fillingLevel(link, count);
    }

    private void gatherLimits(int link, int count) {
        // The level of an overfull link can only fall, so the flows that it already holds back need no second look.
        boolean rising = links.underfull(link);
        links.setLevel(link, UNLIMITED);
        for (int i = 0; i < count; i++) {
            int flow = ids[i];
            int by = flows.bottleneck(flow);
            double limit = flows.rate(flow);
            if (by == link && rising) {
                by = Flows.NO_LINK;
                limit = flows.limit(flow);
                int[] path = flows.path[flow];
                for (int hop = path[0]; hop > 0; hop--) {
                    double level = links.level(path[hop]);
                    if (level < limit) {
                        by = path[hop];
                        limit = level;
                    }
                }
            } else if (by == link) {
                limit = UNLIMITED;
            }
            limits[i] = limit;
            limitedBy[i] = by;
            weights[i] = flows.weight(flow);
        }
    }

    /** The level at which flows with these limits fill a link: raised until no more of them fall below it. */
    private double fillingLevel(int link, int count) {
        double capacity = links.capacity(link);
        int weight = members.weight(link);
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
