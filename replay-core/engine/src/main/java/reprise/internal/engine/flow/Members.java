package reprise.internal.engine.flow;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The flows on one link. A short list is searched for a flow that leaves, and closed up. In a long one each flow knows its
 * place, and leaves a hole for the next to come, since moving another there would mean fetching that one to tell it.
 */
abstract class Members {
    /** Searching so many costs less than keeping their places. */
    private static final int SHORT = 48;

    private static final int[] NO_HOLES = {};

    int count;
    int weight;
    int strands;

    /** Of the list, holes included. */
    private int length;

    private @Nullable Flow[] flows = new Flow[4];

    /** The places of the holes, the latest last. */
    private int[] holes = NO_HOLES;

    public final int strands() {
        return strands;
    }

    final void addStrand(int strandWeight) {
        weight = Math.addExact(weight, strandWeight);
        strands++;
    }

    /** Adds a flow of one strand, of whose way this link is that hop. */
    final void add(Flow flow, int hop) {
        addStrand(flow.strandWeight);
        int place = count == length ? length++ : holes[length - count - 1];
        count++;
        if (place == flows.length) {
            flows = Arrays.copyOf(flows, 2 * place);
        }
        flows[place] = flow;
        if (place >= SHORT) {

            flow.notePlace(hop, place);
        }
    }

    /** Returns whether any flow is left. */
    final boolean remove(Flow flow, int hop, int ownStrands) {
        weight -= flow.weight;
        strands -= ownStrands;
        count--;
        if (length > SHORT || length > count + 1) {
            leaveHole(flow, hop);
        } else if (--length > 0) {
            flows[search(flow)] = flows[count];
        }
        return count > 0;
    }

    /** Writes the flows into an array that has room for them. */
    final void copy(Flow[] into) {
        closeUp();
        for (int place = 0, found = 0; found < count; place++) {
            Flow flow = flows[place];
            if (flow != null) {
                into[found++] = flow;
            }
        }
    }

    /** The flow at about that share of the way through the list. */
    final Flow sample(double share) {
        closeUp();
        for (int place = (int) (share * length); ; place = place + 1 < length ? place + 1 : 0) {
            Flow flow = flows[place];
            if (flow != null) {
                return flow;
            }
        }
    }

    private int search(Flow flow) {
        int place = 0;
        while (flows[place] != flow) {
            place++;
        }
        return place;
    }

    private void leaveHole(Flow flow, int hop) {
        int place = flow.place(hop);
        if (place < SHORT) {
            place = search(flow);
        }
        flows[place] = null;
        if (count == 0) {
            length = 0;

            return;
        }
        if (length - count > holes.length) {
            holes = Arrays.copyOf(holes, 2 * (length - count) + 2);
        }
        holes[length - count - 1] = place;
    }

    /** If the list is mostly holes. */
    private void closeUp() {
        int last = length - 1;
        if (last <= 4 * count + 16) {
            return;
        }
        for (int place = 0; place < count; place++) {
            while (flows[place] == null) {
                Flow moved = flows[last];
                flows[last--] = null;
                if (moved != null) {
                    flows[place] = moved;
                    moved.notePlace(moved.hopOf(this), place);
                }
            }
        }
        length = count;
    }
}
