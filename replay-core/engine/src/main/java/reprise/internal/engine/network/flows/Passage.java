package reprise.internal.engine.network.flows;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.network.SendOrder;

/** Bytes with the way that {@link Paths} has found for them.  */
abstract class Passage extends SendOrder.Send {

    /** The solver's flow; none once it has flowed, if there are no bytes, or if nothing limits them. */
    @Nullable
    Flow flow;

    double latencyS;
    /** Its rate if it met no other. */
    double peakBytesPerS;

    /** Where congestion spreads, its place among those that are flowing. */
    int index;

    /** Whether it can ever have enough to send to fill a buffer. */
    boolean mayBeLong;

    /** Its buffers. They are looked up when they first matter, which for a short flow in a large job is never. */
    BackPressure.@Nullable Way way;

    /** When it is through the queues that it met at its start. However short it is, it cannot arrive sooner. */
    double queuedUntilS;

    /** Of one that is known to have a flow. */
    final Flow flow() {
        return Objects.requireNonNull(flow);
    }

    /** When bytes that have flowed by now arrive. */
    final double arrivalS(double nowS) {
        return Math.max(nowS, queuedUntilS) + latencyS;
    }

    /** Whether its source may come to have more to send its way. */
    boolean backlogMayGrow() {
        return takesTurns();
    }

    /** What its source has yet to send its way, while it flows. */
    double backlogBytes(double nowS) {
        return flow().remainingBytes(nowS);
    }
}
