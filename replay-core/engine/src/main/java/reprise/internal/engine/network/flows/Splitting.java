package reprise.internal.engine.network.flows;

import java.util.SplittableRandom;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.engine.network.Nics;
import reprise.internal.machine.Machine;
import reprise.internal.machine.topology.LinkClass;

/**
 * Over how many routes a machine splits a message. With too few, messages meet where packets would pass each other; with
 * too many, they find room that packets do not.
 */
final class Splitting {
    /** Up to this share of a chunk, which is a packet or two, a message takes one route. */
    private static final double SPLIT_FROM = 0.25;

    /** Beyond one for each link that a NIC can fill. */
    private static final int SPARE_ROUTES = 3;

    final double nicBytesPerS;

    /**
     * Whether one route cannot take over from another. Routers that choose hop by hop on a torus see only their next links,
     * so they do not avoid the last, where most minimal routes meet.
     */
    final boolean keepsShares;

    private final double chunkBytes;
    private final double mostRoutes;

    Splitting(Machine machine, Nics nics) {
        chunkBytes = (double) machine.chunkBytes();
        keepsShares = nics.direct() && machine.routing().choosesHopByHop();
        nicBytesPerS = nics.direct()
                ? nics.nodeBytesPerS()
                : Math.min(nics.nodeBytesPerS(), machine.fabric().nodeLinkBytesPerS());
        double linkBytesPerS = nicBytesPerS;
        for (LinkClass linkClass : LinkClass.values()) {
            double bytesPerS = machine.packets().usableBytesPerS(linkClass);
            if (linkClass != LinkClass.HOST
                    && bytesPerS < linkBytesPerS
                    && machine.topology().has(linkClass)) {
                linkBytesPerS = bytesPerS;
            }
        }
        mostRoutes = linkBytesPerS == nicBytesPerS
                ? SPARE_ROUTES + 1
                : Math.min(MaxMinSolver.FULL_WEIGHT, SPARE_ROUTES + nicBytesPerS / linkBytesPerS);
    }

    /**
     * For a round: one more than it has chunks, so that there is a way round a slow one. The limit is rounded at random,
     * since at a step slower links would give a faster message.
     *
     * @param share the chunks that the message may have in flight
     */
    int routes(double roundBytes, int share, SplittableRandom random) {
        double chunks = roundBytes / chunkBytes;
        double routes =
                Math.min(chunks > SPLIT_FROM ? 1 + Math.max(1, Math.rint(chunks)) : 1, Math.min(share, mostRoutes));
        int whole = (int) routes;
        return routes > whole && random.nextDouble() < routes - whole ? whole + 1 : whole;
    }
}
