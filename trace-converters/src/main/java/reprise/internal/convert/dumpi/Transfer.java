package reprise.internal.convert.dumpi;

import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.MpiCall;

/**
 * A send, receive or probe.
 *
 * @param peer a world rank, or {@link Event#ANY}
 */
record Transfer(EventKind kind, MpiCall call, int flags, Membership comm, int peer, int tag, long bytes) {
    boolean hasWildcard() {
        return peer == Event.ANY || (tag == Event.ANY && kind != EventKind.SEND);
    }

    /** With its wildcards replaced by what a status tells, if there is one; null if the source was MPI_PROC_NULL. */
    @Nullable
    Transfer settledBy(Call completion, int status) {
        if (!hasWildcard() || !completion.hasStatus(status)) {
            return this;
        }
        int source = completion.statusSource(status);
        if (peer == Event.ANY && source < 0) {
            return null;
        }
        int realPeer = peer == Event.ANY ? comm.worldRankOf(source) : peer;
        int realTag = tag == Event.ANY ? Math.max(Event.ANY, completion.statusTag(status)) : tag;
        return new Transfer(kind, call, flags, comm, realPeer, realTag, bytes);
    }

    Event fill(Event event) {
        event.kind = kind;
        event.flags |= flags;
        event.communicator = comm.id();
        event.peer = peer;
        event.tag = tag;
        event.bytes = bytes;
        return event;
    }
}
