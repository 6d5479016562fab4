package reprise.internal.engine.replay;

import reprise.internal.engine.collective.Members;
import reprise.internal.machine.Machine;
import reprise.internal.machine.placement.Placement;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.Trace;

/**
 * A trace and where and when it runs.
 *
 * @param background whether it is only there to load the network: it then starts over for as long as other jobs run,
 *     and has no result
 */
public record Job(String name, Trace trace, Placement placement, double startS, boolean background) {
    public Job(Trace trace, Placement placement) {
        this(trace.origin().name(), trace, placement, 0, false);
    }

    /** One of its communicators, as it is placed. */
    Members members(int communicator) {
        int[] nodes = placement.nodes();
        return new Members(trace.communicators().get(communicator), world -> nodes[world], placement.grid());
    }

    /** No run is shorter than this. It reads the whole trace, and counts flops only if the machine has a speed. */
    public static double longestComputingS(Trace view, Machine machine) {
        Trace trace = view.stored();
        double flopsPerS = Double.isNaN(machine.node().flops())
                ? Double.POSITIVE_INFINITY
                : machine.node().flops();
        double longestS = 0;
        var event = new Event();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            double ownS = 0;
            for (EventCursor cursor = trace.cursor(rank); cursor.next(event); ) {
                ownS += event.gapNs / 1e9 + event.flops / flopsPerS;
            }
            longestS = Math.max(longestS, ownS);
        }
        return longestS / machine.node().computeSpeed();
    }
}
