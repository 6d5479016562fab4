package reprise.internal.engine.flow;

import java.util.Arrays;

/**
 * Active flows, the first to finish on top. Entries know their position, so a deadline moves in place. One that moves
 * later is left where it is until it comes to the top, by when it has often moved again.
 *
 * <p>A large heap would miss the cache at every level. So the flows that finish after a horizon lie unordered in
 * an array of their own, and a share of them is taken in when the time has come.
 */
final class FinishHeap {
    private static final int ARITY = 4;

    /** It has no horizon with so few flows, and takes in no fewer. */
    private static final int FEW = 1024;

    private static final int SAMPLE = 64;

    /** The horizon is no nearer than this place in the sorted sample. */
    private static final int TAKEN = 6;

    /** Positions from here on are those of the flows beyond the horizon. */
    private static final int FAR = 1 << 30;

    private final Flows flows;

    /** By position: never later than the flow's finish. */
    private double[] keysS = new double[64];

    private int[] flowAt = new int[64];
    private int size;
    private int[] far = new int[64];
    private int farCount;
    private double horizonS = Double.POSITIVE_INFINITY;

    /** The size at which a nearer horizon is looked for. */
    private int mostSize = 4 * FEW;

    FinishHeap(Flows flows) {
        this.flows = flows;
    }

    int size() {
        return size + farCount;
    }

    int at(int index) {
        return index < size ? flowAt[index] : far[index - size];
    }

    void add(int flow, double finishS) {
        if (finishS > horizonS) {
            addFar(flow);
            return;
        }
        addNear(flow, finishS);
        if (size > mostSize) {
            while (size > 0) {
                addFar(flowAt[--size]);
            }
            takeIn();
        }
    }

    /** Does nothing if it does not. */
    void finishesEarlier(int flow, double finishS) {
        if (finishS > horizonS) {
            return;
        }
        int position = flows.heapPosition(flow);
        if (position >= FAR) {
            int last = far[--farCount];
            far[position - FAR] = last;
            flows.setHeapPosition(last, position);
            add(flow, finishS);
        } else if (finishS < keysS[position]) {
            siftUp(position, flow, finishS);
        }
    }

    /** If that is after {@code boundS}, any time after it: the top is put right only when its turn is near. */
    double firstFinishS(double boundS) {
        while (true) {
            if (size == 0) {
                if (farCount == 0) {
                    horizonS = Double.POSITIVE_INFINITY;
                }
                if (horizonS > boundS || farCount == 0) {
                    return horizonS;
                }
                takeIn();
            }
            int first = flowAt[0];
            if (keysS[0] > boundS || keysS[0] == flows.finishS(first)) {
                return keysS[0];
            }
            if (flows.finishS(first) > horizonS) {
                addFar(removeFirst());
            } else {
                siftDown(first, flows.finishS(first));
            }
        }
    }

    /** Removes the flow that {@link #firstFinishS} spoke of. */
    int removeFirst() {
        int first = flowAt[0];
        if (--size > 0) {
            siftDown(flowAt[size], keysS[size]);
        }
        return first;
    }

    private void addNear(int flow, double finishS) {
        if (size == flowAt.length) {
            flowAt = Arrays.copyOf(flowAt, 2 * size);
            keysS = Arrays.copyOf(keysS, 2 * size);
        }
        siftUp(size++, flow, finishS);
    }

    private void addFar(int flow) {
        if (farCount == far.length) {
            far = Arrays.copyOf(far, 2 * farCount);
        }
        flows.setHeapPosition(flow, FAR + farCount);
        far[farCount++] = flow;
    }

    /** Into an empty heap. The new horizon is the finish of one of the flows, so at least that one comes. */
    private void takeIn() {
        horizonS = Double.POSITIVE_INFINITY;
        if (farCount > 2 * FEW) {
            double[] sampleS = new double[SAMPLE];
            for (int i = 0; i < SAMPLE; i++) {
                sampleS[i] = flows.finishS(far[(int) ((long) i * farCount / SAMPLE)]);
            }
            Arrays.sort(sampleS);
            horizonS = sampleS[Math.max(TAKEN, SAMPLE * FEW / farCount)];
        }
        for (int i = farCount - 1; i >= 0; i--) {
            int flow = far[i];
            if (flows.finishS(flow) <= horizonS) {
                far[i] = far[--farCount];
                flows.setHeapPosition(far[i], FAR + i);
                addNear(flow, flows.finishS(flow));
            }
        }
        mostSize = Math.max(4 * FEW, Math.max(4 * size, farCount / 2));
    }

    private void siftUp(int from, int flow, double keyS) {
        int at = from;
        while (at > 0) {
            int parent = (at - 1) / ARITY;
            if (keysS[parent] <= keyS) {
                break;
            }
            place(at, flowAt[parent], keysS[parent]);
            at = parent;
        }
        place(at, flow, keyS);
    }

    private void siftDown(int flow, double keyS) {
        double[] keys = keysS;
        int at = 0;
        for (int first = 1; first < size; first = ARITY * at + 1) {
            int least = first;
            if (first + ARITY <= size) {
                // A tournament, which compiles to moves and not to branches that cannot be predicted.
                int left = keys[first + 1] < keys[first] ? first + 1 : first;
                int right = keys[first + 3] < keys[first + 2] ? first + 3 : first + 2;
                least = keys[right] < keys[left] ? right : left;
            } else {
                for (int child = first + 1; child < size; child++) {
                    least = keys[child] < keys[least] ? child : least;
                }
            }
            if (keys[least] >= keyS) {
                break;
            }
            place(at, flowAt[least], keys[least]);
            at = least;
        }
        place(at, flow, keyS);
    }

    private void place(int at, int flow, double keyS) {
        flowAt[at] = flow;
        keysS[at] = keyS;
        flows.setHeapPosition(flow, at);
    }
}
