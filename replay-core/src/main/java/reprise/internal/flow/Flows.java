package reprise.internal.flow;

import java.util.Arrays;

/** The solver's flows, as columns by id. Ids are used again, latest first, so that the live ones stay dense. */
final class Flows {
    static final int NO_LINK = -1;

    /** The least of a flow's limit and its links' levels. */
    double[] rate = new double[64];
    /** The link whose level sets the rate, unless the limit does. */
    int[] bottleneck = new int[64];
    /** How many equal flows it stands for. */
    int[] strands = new int[64];
    /** The rate that it would have alone. */
    double[] limit = new double[64];
    /** Each path is its length and then its links. */
    int[][] path = new int[64][];
    /** The rate that its finish was worked out with; 0 before its first solve. */
    double[] settledRate = new double[64];
    /** When it will end; before its first solve, its size in bytes. */
    double[] finishS = new double[64];
    /** Whether its rate has changed since the last solve. */
    boolean[] changed = new boolean[64];

    Runnable[] onEnd = new Runnable[64];

    private final IntList free = new IntList();
    private int count;

    int add(int[] links, int length, double limitBytesPerS) {
        int flow = free.size() > 0 ? free.removeLast() : newId();
        int[] own = path[flow];
        if (own == null || own.length <= length) {
            own = new int[(length + 4) & ~3];
            path[flow] = own;
        }
        own[0] = length;
        for (int i = 0; i < length; i++) {
            own[i + 1] = links[i];
        }
        limit[flow] = limitBytesPerS;
        return flow;
    }

    void release(int flow) {
        free.add(flow);
    }

    double remainingBytes(int flow, double nowS) {
        return settledRate[flow] == 0 ? finishS[flow] : (finishS[flow] - nowS) * settledRate[flow];
    }

    private int newId() {
        if (count == rate.length) {
            int size = count + count / 2;
            rate = Arrays.copyOf(rate, size);
            bottleneck = Arrays.copyOf(bottleneck, size);
            strands = Arrays.copyOf(strands, size);
            limit = Arrays.copyOf(limit, size);
            path = Arrays.copyOf(path, size);
            settledRate = Arrays.copyOf(settledRate, size);
            finishS = Arrays.copyOf(finishS, size);
            changed = Arrays.copyOf(changed, size);
            onEnd = Arrays.copyOf(onEnd, size);
        }
        return count++;
    }
}
