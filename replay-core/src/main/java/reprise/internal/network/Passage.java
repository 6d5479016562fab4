package reprise.internal.network;

import reprise.internal.flow.Flow;
import reprise.internal.flow.Link;

/** A flow with the way that {@link Paths} has found for it. */
abstract class Passage extends Flow {
    static final Link[] NOTHING_SHARED = new Link[0];

    /** The capacities that it shares with other flows. */
    Link[] shared = NOTHING_SHARED;
    /** The bandwidth of the slowest link on the way. */
    double peakBytesPerS;

    double latencyS;
}
