package reprise.internal.engine.network.flows;

import org.jspecify.annotations.Nullable;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.engine.network.SendOrder;

/** Bytes with the way that {@link Paths} has found for them.  */
abstract class Passage extends SendOrder.Send {
    static final int INSTANT = -1;

    /** The solver's flow; none once it has flowed, if there are no bytes, or if nothing limits them. */
    int flow = INSTANT;

    double latencyS;
    /** Its rate if it met no other. */
    double peakBytesPerS;

    // Where congestion spreads.
    BackPressure.@Nullable Way way;
    /** When it is through the queues that it met at its start. However short it is, it cannot arrive sooner. */
    double queuedUntilS;

    /** When bytes that have flowed by now arrive. */
    final double arrivalS(double nowS) {
        return Math.max(nowS, queuedUntilS) + latencyS;
    }

    /** What its source has yet to send its way, while it flows. */
    double backlogBytes(MaxMinSolver solver, double nowS) {
        return solver.remainingBytes(flow, nowS);
    }
}
