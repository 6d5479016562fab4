package reprise.internal.engine.flow;

import java.util.Arrays;

/**
 * The flows that end in one instant. Many are taken in the order of their starts, which is about how they, their links
 * and their messages lie in memory. The order of the heap would scatter the accesses of all that follows.
 */
final class Ending {
    private static final int MANY = 1024;

    private Flow[] flows = new Flow[64];

    /** For each its serial number, and below that its index. */
    private long[] order = new long[64];

    /** Takes those that finish by then, and returns how many they are. */
    int take(FinishHeap finishes, double timeS) {
        int count = 0;
        while (finishes.firstFinishS(timeS) <= timeS) {
            if (count == flows.length) {
                flows = Arrays.copyOf(flows, 2 * count);
                order = Arrays.copyOf(order, 2 * count);
            }
            Flow flow = finishes.removeFirst();
            order[count] = (long) flow.serial << Integer.SIZE | count;
            flows[count++] = flow;
        }
        if (count >= MANY) {
            Arrays.sort(order, 0, count);
        }
        return count;
    }

    Flow get(int index) {
        return flows[(int) order[index]];
    }
}
