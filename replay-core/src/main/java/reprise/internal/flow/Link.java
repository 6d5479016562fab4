package reprise.internal.flow;

import java.util.Arrays;

/** A capacity that flows share. */
public class Link {
    /** Past this many flows, ended ones are swept out together instead of being searched for one by one. */
    private static final int SEARCH_LIMIT = 48;

    private static final Flow[] NO_FLOWS = new Flow[0];

    final double capacityBytesPerS;
    /** The most that one flow may take here; infinite while the link holds none back. */
    double levelBytesPerS = Double.POSITIVE_INFINITY;

    double loadBytesPerS;
    Flow[] flows = NO_FLOWS;
    /** Entries of {@code flows}, ended ones that are not yet swept out included. */
    int listed;

    int active;
    boolean marked;

    public Link(double capacityBytesPerS) {
        this.capacityBytesPerS = capacityBytesPerS;
    }

    public final double capacityBytesPerS() {
        return capacityBytesPerS;
    }

    public final int activeFlows() {
        return active;
    }

    void add(Flow flow) {
        if (listed == flows.length) {
            if (2 * active < listed) {
                sweep();
            } else {
                flows = Arrays.copyOf(flows, Math.max(4, 2 * listed));
            }
        }
        flows[listed++] = flow;
        active++;
    }

    void remove(Flow flow) {
        active--;
        if (listed <= SEARCH_LIMIT) {
            int at = 0;
            while (flows[at] != flow) {
                at++;
            }
            flows[at] = flows[--listed];
            flows[listed] = Flow.NONE;
        } else if (active == 0) {
            sweep();
        }
    }

    void sweep() {
        int kept = 0;
        for (int i = 0; i < listed; i++) {
            if (!flows[i].ended) {
                flows[kept++] = flows[i];
            }
        }
        Arrays.fill(flows, kept, listed, Flow.NONE);
        listed = kept;
    }
}
