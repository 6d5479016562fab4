package reprise.internal.engine.network.flows;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import reprise.internal.engine.flow.MaxMinSolver;

/**
 * For the uncontended baseline: each message's own copies of the links between routers. A message meets no other
 * there, but its routes still share a link among themselves. Otherwise four routes would cross one link at four
 * times its bandwidth, and a message on an idle machine would seem to suffer contention.
 *
 * <p>A copy that is released is used again, so memory follows the routes in use.
 */
final class OwnLinks {
    /** The solver's link for each link of the fabric, for the message that is being routed; 0 if it has none. */
    final int[] ofFabricLink;

    private final MaxMinSolver solver;

    /** The spare copies of each bandwidth form a list. */
    private final Map<Double, int[]> firstSpare = new HashMap<>();

    // By the solver's link.
    private int[][] listOf = new int[64][];
    private int[] nextSpare = new int[64];

    /** The links of the fabric that the message has copies of. */
    private int[] taken = new int[16];

    private int takenCount;

    OwnLinks(MaxMinSolver solver, int fabricLinks) {
        this.solver = solver;
        ofFabricLink = new int[fabricLinks];
    }

    /** The message's copy of a link. */
    int take(int fabricLink, double bytesPerS) {
        if (ofFabricLink[fabricLink] == 0) {
            ofFabricLink[fabricLink] = spare(bytesPerS);
            if (takenCount == taken.length) {
                taken = Arrays.copyOf(taken, 2 * takenCount);
            }
            taken[takenCount++] = fabricLink;
        }
        return ofFabricLink[fabricLink];
    }

    /** Once a message has all its routes: returns its copies, which are its own until {@link #release}. */
    int[] hold() {
        int[] copies = new int[takenCount];
        for (int i = 0; i < takenCount; i++) {
            copies[i] = ofFabricLink[taken[i]];
            ofFabricLink[taken[i]] = 0;
        }
        takenCount = 0;
        return copies;
    }

    void release(int[] copies) {
        for (int link : copies) {
            nextSpare[link] = listOf[link][0];
            listOf[link][0] = link;
        }
    }

    private int spare(double bytesPerS) {
        int[] list = firstSpare.computeIfAbsent(bytesPerS, key -> new int[1]);
        int link = list[0];
        if (link != 0) {
            list[0] = nextSpare[link];
            return link;
        }
        link = solver.addLink(bytesPerS);
        if (link >= nextSpare.length) {
            listOf = Arrays.copyOf(listOf, 2 * link);
            nextSpare = Arrays.copyOf(nextSpare, 2 * link);
        }
        listOf[link] = list;
        return link;
    }
}
