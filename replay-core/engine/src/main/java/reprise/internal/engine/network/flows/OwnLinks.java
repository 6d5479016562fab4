package reprise.internal.engine.network.flows;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.flow.Link;
import reprise.internal.engine.flow.MaxMinSolver;

/**
 * For the uncontended baseline: each message's own copies of the links between routers. A message meets no other
 * there, but its routes still share a link among themselves. Otherwise four routes would cross one link at four
 * times its bandwidth, and a message on an idle machine would seem to suffer contention.
 *
 * <p>A copy that is released is used again, so memory follows the routes in use.
 */
final class OwnLinks {
    private static final int COPY = Integer.MIN_VALUE;

    /** The copy of each link of the fabric, for the message that is being routed. */
    final @Nullable Link[] ofFabricLink;

    private final MaxMinSolver solver;
    private final Map<Double, ArrayDeque<Link>> spareByBandwidth = new HashMap<>();

    /** The links of the fabric that the message has copies of. */
    private final List<Link> taken = new ArrayList<>();

    OwnLinks(MaxMinSolver solver, int fabricLinks) {
        this.solver = solver;
        ofFabricLink = new Link[fabricLinks];
    }

    /** The message's copy of a link. */
    Link take(Link original) {
        Link copy = ofFabricLink[original.id];
        if (copy == null) {
            copy = spare(original).pollLast();
            copy = copy != null ? copy : solver.add(new Link(COPY, original.capacityBytesPerS));
            ofFabricLink[original.id] = copy;
            taken.add(original);
        }
        return copy;
    }

    /** Once a message has all its routes: returns its copies, which are its own until {@link #release}. */
    Link[] hold() {
        Link[] copies = new Link[taken.size()];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = take(taken.get(i));
            ofFabricLink[taken.get(i).id] = null;
        }
        taken.clear();
        return copies;
    }

    void release(Link[] copies) {
        for (Link copy : copies) {
            spare(copy).addLast(copy);
        }
    }

    private ArrayDeque<Link> spare(Link like) {
        return spareByBandwidth.computeIfAbsent(like.capacityBytesPerS, key -> new ArrayDeque<>());
    }
}
