package reprise.internal.flow;

import java.util.Arrays;

/**
 * The solver's links, as columns by dense id: a congested solve visits thousands, and in this form they fit the cache.
 *
 * <p>A link is at rest if its load is within its capacity and, should it hold any flow back, also fills it. To test
 * that with one comparison, the load is kept as a deviation: from the capacity for a link that holds flows back, and
 * from zero for one that does not.
 */
final class Links {
    static final double UNLIMITED = Double.POSITIVE_INFINITY;

    private static final int[] NO_FLOWS = new int[0];

    double[] capacity = new double[64];
    /** The most that one flow may take here; unlimited while the link holds none back. */
    double[] level = new double[64];

    double[] deviation = new double[64];
    /** The largest deviation at rest; unlimited while the link awaits a solve, so that it is marked only once. */
    double[] allowance = new double[64];

    int[][] flows = new int[64][];
    int[] flowCount = new int[64];
    int[] strands = new int[64];

    private boolean[] unswept = new boolean[64];
    private final double tolerance;
    private int count;

    Links(double tolerance) {
        this.tolerance = tolerance;
    }

    int add(double bytesPerS) {
        if (count == capacity.length) {
            capacity = Arrays.copyOf(capacity, 2 * count);
            level = Arrays.copyOf(level, 2 * count);
            deviation = Arrays.copyOf(deviation, 2 * count);
            allowance = Arrays.copyOf(allowance, 2 * count);
            flows = Arrays.copyOf(flows, 2 * count);
            strands = Arrays.copyOf(strands, 2 * count);
            unswept = Arrays.copyOf(unswept, 2 * count);
            flowCount = Arrays.copyOf(flowCount, 2 * count);
        }
        capacity[count] = bytesPerS;
        flows[count] = NO_FLOWS;
        set(count, UNLIMITED, 0);
        return count++;
    }

    int count() {
        return count;
    }

    void set(int link, double newLevel, double load) {
        level[link] = newLevel;
        deviation[link] = newLevel == UNLIMITED ? load : load - capacity[link];
        allowance[link] = allowanceAtRest(link);
    }

    /** For a link whose last flow has gone: forgets its level, and the rounding errors in its load. */
    void empty(int link) {
        level[link] = UNLIMITED;
        deviation[link] = 0;
        if (allowance[link] != UNLIMITED) {
            allowance[link] = allowanceAtRest(link);
        }
    }

    double allowanceAtRest(int link) {
        return capacity[link] * (level[link] == UNLIMITED ? 1 + tolerance : tolerance);
    }

    void addFlow(int link, int flow) {
        int at = flowCount[link]++;
        if (at == flows[link].length) {
            flows[link] = Arrays.copyOf(flows[link], Math.max(4, 2 * at));
        }
        flows[link][at] = flow;
    }

    void removeFlow(int link, int flow) {
        int[] list = flows[link];
        int at = 0;
        while (list[at] != flow) {
            at++;
        }
        list[at] = list[--flowCount[link]];
    }

    /** Returns false if the link awaits {@link #removeEnded} already. */
    boolean awaitSweep(int link) {
        boolean first = !unswept[link];
        unswept[link] = true;
        return first;
    }

    /** Removes all flows whose rate is zero, which is quicker than searching a long list for each. */
    void removeEnded(int link, double[] rates) {
        int[] list = flows[link];
        int kept = 0;
        for (int i = 0; i < flowCount[link]; i++) {
            if (rates[list[i]] > 0) {
                list[kept++] = list[i];
            }
        }
        flowCount[link] = kept;
        unswept[link] = false;
    }
}
