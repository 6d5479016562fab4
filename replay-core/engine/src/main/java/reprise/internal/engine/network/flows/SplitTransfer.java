package reprise.internal.engine.network.flows;

import it.unimi.dsi.fastutil.objects.Reference2IntOpenHashMap;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.flow.Link;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.engine.network.Port;

/**
 * A message that its routing may spread. Hardware routes each packet, so few bytes are ever bound to a slow route. Here
 * the message is one flow, split over a few routes that the routing draws. Each carries what its links let through, and all
 * end together.
 *
 * <p>The messages of a NIC divide its chunks in flight. A message draws its routes afresh each time that it has sent its
 * share of them, which is a round.
 *
 * <p>The routes divide the weight of one message. So on a link that they all cross, such as a host link, they get together
 * what a message on one route gets.
 */
final class SplitTransfer extends Transfer {
    /** One of the routes of a round. A route that is drawn again becomes a further strand of its flow. */
    private final class Branch extends Passage {
        private final @Nullable Branch next = branches;
        private final boolean detour = network.paths.route.detour();
        private int strands = 1;

        @Override
        protected void launch() {
            network.join(SplitTransfer.this.flow(), this);
        }

        @Override
        boolean backlogMayGrow() {
            return SplitTransfer.this.backlogMayGrow();
        }

        @Override
        double backlogBytes(double nowS) {
            return SplitTransfer.this.backlogBytes(nowS) * strands / draws;
        }
    }

    /** None for an ordered message, which has all of its NIC's chunks to itself. */
    private final @Nullable ChunkWindow window;

    private final double addedLatencyS;

    /** Those of later rounds. */
    private double unsentBytes;

    private double lastArrivalS;

    // Of the present round. With one draw it has no branches, and is a plain flow. With none it waits for a turn.
    private int draws;
    private double roundBytes;
    private double roundStartS;
    private @Nullable Branch branches;
    private Link @Nullable [] ownLinks;

    SplitTransfer(
            FlowNetwork network,
            Port source,
            Port destination,
            double bytes,
            double addedLatencyS,
            @Nullable ChunkWindow window,
            Runnable onArrival) {
        super(network, source, destination, bytes, onArrival);
        this.window = window;
        this.addedLatencyS = addedLatencyS;
        unsentBytes = bytes;
    }

    @Override
    double remainingBytes() {
        return flow().remainingBytes(network.agenda.nowS()) + unsentBytes;
    }

    @Override
    Flow mainFlow() {
        return (branches == null ? this : branches).flow();
    }

    @Override
    protected void launch() {
        if (window == null) {
            startRound();
            began();
        } else {
            window.join(this);
        }
    }

    @Override
    public void run() {
        if (draws == 0) {
            startRound();
            return;
        }
        endRound();
        if (unsentBytes > 0) {
            (window == null ? this : window.rotate(this)).startRound();
            return;
        }
        if (window != null) {
            window.leave();
        }
        left(lastArrivalS + addedLatencyS);
    }

    private void startRound() {
        int chunks = window == null ? network.chunksInFlight : window.share();
        double chunkBytes = Math.max(source.stretch() * network.chunkBytes, bytes / FlowNetwork.MOST_CHUNKS);
        double rounds = Math.rint(unsentBytes / (chunks * chunkBytes));
        roundBytes = rounds > 1 ? unsentBytes / rounds : unsentBytes;
        unsentBytes -= roundBytes;
        draws = network.splitting.routes(roundBytes / source.stretch(), chunks, network.random);
        if (draws > 1) {
            split();
        } else {
            network.paths.route(source, destination, roundBytes);
            network.paths.assign(this, MaxMinSolver.FULL_WEIGHT);
            network.flow(this, roundBytes);
        }
    }

    private void split() {
        Paths paths = network.paths;
        OwnLinks own = paths.ownLinks();
        int weight = (MaxMinSolver.FULL_WEIGHT + draws / 2) / draws;
        roundStartS = network.agenda.nowS();
        flow = network.solver.startPool(roundBytes, this);

        peakBytesPerS = 0;
        for (int draw = 0; draw < draws; draw++) {
            paths.route(source, destination, roundBytes / draws);
            if (own != null) {
                paths.addOwnLinks(own);
            }
            branchOut(weight);
        }
        if (network.splitting.keepsShares) {
            keepShares();
        }
        peakBytesPerS = Math.min(peakBytesPerS, network.splitting.nicBytesPerS);
        ownLinks = own == null ? null : own.hold();
    }

    /**
     * Holds every route to the rate at which the link that most of them cross would be full. The most among a few draws is
     * more than packets would give that link, so it is taken one standard deviation lower.
     */
    private void keepShares() {
        var strandsOn = new Reference2IntOpenHashMap<Link>();
        double strandBytesPerS = Double.POSITIVE_INFINITY;
        for (Branch branch = branches; branch != null; branch = branch.next) {
            for (int hop = 0; hop < branch.flow().hops(); hop++) {
                Link link = branch.flow().link(hop);
                int strands = strandsOn.addTo(link, branch.strands) + branch.strands;
                double likely = Math.max(1, strands - Math.sqrt(strands * (1 - (double) strands / draws)));
                strandBytesPerS = Math.min(strandBytesPerS, link.capacityBytesPerS / likely);
            }
        }
        for (Branch branch = branches; branch != null; branch = branch.next) {
            network.limit(branch, strandBytesPerS);
        }
        peakBytesPerS = draws * strandBytesPerS;
    }

    private void branchOut(int weight) {
        for (Branch branch = branches; branch != null; branch = branch.next) {
            if (network.paths.wasTakenBy(branch)) {
                branch.strands++;
                network.solver.addStrand(branch.flow());
                return;
            }
        }
        branches = new Branch();
        network.paths.assign(branches, weight);
        branches.launch();
        peakBytesPerS += branches.peakBytesPerS;
    }

    private void endRound() {
        double nowS = network.agenda.nowS();
        double takenBytes = 0;
        for (Branch branch = branches; branch != null; branch = branch.next) {
            takenBytes += branch.flow().takenBytes();
        }
        for (Branch branch = branches; branch != null; branch = branch.next) {
            if (takenBytes > 0) {
                double share = branch.flow().takenBytes() / takenBytes - (double) branch.strands / draws;
                network.paths.book(branch.flow(), share * roundBytes, branch.detour, roundStartS);
            }
            lastArrivalS = Math.max(lastArrivalS, branch.arrivalS(nowS));
            network.release(branch);
        }
        if (branches == null) {
            lastArrivalS = Math.max(lastArrivalS, arrivalS(nowS));
        }
        branches = null;
        draws = 0;
        network.release(this);
        OwnLinks own = network.paths.ownLinks();
        if (own != null && ownLinks != null) {
            own.release(ownLinks);
            ownLinks = null;
        }
    }
}
