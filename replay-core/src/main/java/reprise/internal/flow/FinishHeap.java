package reprise.internal.flow;

import java.util.Arrays;

/**
 * Active flows, the first to finish on top. Entries know their position, so a deadline moves in place. One that moves
 * later is left where it is until it comes to the top, by when it has often moved again.
 */
final class FinishHeap {
    private static final int ARITY = 4;

    /** Never later than the flow's finish. */
    private double[] keysS = new double[64];

    private Flow[] flows = new Flow[64];
    private int size;

    int size() {
        return size;
    }

    Flow at(int index) {
        return flows[index];
    }

    /** Adds a flow, or takes note of its new finish. */
    void update(Flow flow) {
        if (flow.heapIndex < 0) {
            if (size == flows.length) {
                flows = Arrays.copyOf(flows, 2 * size);
                keysS = Arrays.copyOf(keysS, 2 * size);
            }
            siftUp(size++, flow);
        } else if (flow.finishS < keysS[flow.heapIndex]) {
            siftUp(flow.heapIndex, flow);
        }
    }

    double firstFinishS() {
        if (size == 0) {
            return Double.POSITIVE_INFINITY;
        }
        while (keysS[0] != flows[0].finishS) {
            siftDown(flows[0], flows[0].finishS);
        }
        return keysS[0];
    }

    /** Removes the flow that {@link #firstFinishS} spoke of. */
    Flow removeFirst() {
        Flow first = flows[0];
        Flow last = flows[--size];
        flows[size] = Flow.NONE;
        if (size > 0) {
            siftDown(last, last.finishS);
        }
        return first;
    }

    private void siftUp(int from, Flow flow) {
        double keyS = flow.finishS;
        int at = from;
        while (at > 0) {
            int parent = (at - 1) / ARITY;
            if (keysS[parent] <= keyS) {
                break;
            }
            place(at, flows[parent], keysS[parent]);
            at = parent;
        }
        place(at, flow, keyS);
    }

    private void siftDown(Flow flow, double keyS) {
        double[] keys = keysS;
        int at = 0;
        for (int first = 1; first < size; first = ARITY * at + 1) {
            int least = first;
            double leastS = keys[first];
            for (int child = first + 1, end = Math.min(first + ARITY, size); child < end; child++) {
                if (keys[child] < leastS) {
                    least = child;
                    leastS = keys[child];
                }
            }
            if (leastS >= keyS) {
                break;
            }
            place(at, flows[least], leastS);
            at = least;
        }
        place(at, flow, keyS);
    }

    private void place(int at, Flow flow, double keyS) {
        flows[at] = flow;
        keysS[at] = keyS;
        flow.heapIndex = at;
    }
}
