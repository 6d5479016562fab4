package reprise.internal.engine.flow;

import java.util.Arrays;
import java.util.List;
import reprise.internal.engine.clock.Heap;

/**
 * Active flows, the first to finish on top. Entries know their slot, so a deadline moves in place. One that moves
 * later is left where it is until it comes to the top, by when it has often moved again.
 *
 * <p>A large heap would miss the cache at every level. So the flows that finish after a horizon lie unordered in
 * an array of their own, and a share of them is taken in when the time has come.
 */
final class FinishHeap {

    /** It has no horizon with so few flows, and takes in no fewer. */
    private static final int FEW = 1024;

    private static final int SAMPLE = 64;

    /** The horizon is no nearer than this place in the sorted sample. */
    private static final int TAKEN = 6;

    /** Slots from here on are those of the flows beyond the horizon. */
    private static final int FAR = 1 << 30;

    /** A flow's key is never later than its finish. */
    private final Heap heap = new Heap();

    /** By slot. */
    private Flow[] near = {};

    private Flow[] far = new Flow[64];
    private int farCount;
    private double horizonS = Double.POSITIVE_INFINITY;

    /** The size at which a nearer horizon is looked for. */
    private int mostSize = 4 * FEW;

    void addAllTo(List<Flow> flows) {
        for (int at = 0; at < heap.size(); at++) {
            flows.add(near[heap.slotAt(at)]);
        }
        flows.addAll(Arrays.asList(far).subList(0, farCount));
    }

    void add(Flow flow) {
        if (flow.finishS > horizonS) {
            addFar(flow);
            return;
        }
        addNear(flow);
        if (heap.size() > mostSize) {
            for (int at = heap.size() - 1; at >= 0; at--) {
                addFar(near[heap.slotAt(at)]);
            }
            heap.clear();
            takeIn();
        }
    }

    /** Does nothing if it does not. */
    void finishesEarlier(Flow flow) {
        if (flow.finishS > horizonS) {
            return;
        }
        if (flow.slot < FAR) {
            heap.lower(flow.slot, flow.finishS);
            return;
        }
        Flow last = far[--farCount];
        far[flow.slot - FAR] = last;
        last.slot = flow.slot;
        add(flow);
    }

    /** If that is after {@code boundS}, any time after it: the top is put right only when its turn is near. */
    double firstFinishS(double boundS) {
        while (true) {
            if (heap.size() == 0) {
                if (farCount == 0) {
                    horizonS = Double.POSITIVE_INFINITY;
                }
                if (horizonS > boundS || farCount == 0) {
                    return horizonS;
                }
                takeIn();
            }
            double keyS = heap.firstKey();
            if (keyS > boundS) {
                return keyS;
            }
            double finishS = near[heap.slotAt(0)].finishS;
            if (finishS == keyS) {
                return keyS;
            }
            if (finishS > horizonS) {
                addFar(removeFirst());
            } else {
                heap.raiseFirst(finishS);
            }
        }
    }

    /** Removes the flow that {@link #firstFinishS} spoke of. */
    Flow removeFirst() {
        return near[heap.removeFirst()];
    }

    private void addNear(Flow flow) {
        flow.slot = heap.add(flow.finishS);
        if (flow.slot >= near.length) {
            near = Arrays.copyOf(near, heap.capacity());
        }
        near[flow.slot] = flow;
    }

    private void addFar(Flow flow) {
        if (farCount == far.length) {
            far = Arrays.copyOf(far, 2 * farCount);
        }
        flow.slot = FAR + farCount;
        far[farCount++] = flow;
    }

    /** Into an empty heap. The new horizon is the finish of one of the flows, so at least that one comes. */
    private void takeIn() {
        horizonS = Double.POSITIVE_INFINITY;
        if (farCount > 2 * FEW) {
            double[] sampleS = new double[SAMPLE];
            for (int i = 0; i < SAMPLE; i++) {
                sampleS[i] = far[(int) ((long) i * farCount / SAMPLE)].finishS;
            }
            Arrays.sort(sampleS);
            horizonS = sampleS[Math.max(TAKEN, SAMPLE * FEW / farCount)];
        }
        for (int i = farCount - 1; i >= 0; i--) {
            Flow flow = far[i];
            if (flow.finishS <= horizonS) {
                far[i] = far[--farCount];
                far[i].slot = FAR + i;
                addNear(flow);
            }
        }
        mostSize = Math.max(4 * FEW, Math.max(4 * heap.size(), farCount / 2));
    }
}
