package reprise.internal.workload;

import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.MpiCall;
import reprise.internal.trace.Operation;
import reprise.internal.trace.RankWriter;

/** The MPI calls that a pattern makes for one rank. */
final class RankProgram {
    private final int rank;
    private final RankWriter writer;
    private final Event event = new Event();
    private long gapNs;
    private int openRequests;

    RankProgram(int rank, RankWriter writer) {
        this.rank = rank;
        this.writer = writer;
    }

    int rank() {
        return rank;
    }

    void compute(long timeNs) {
        gapNs += timeNs;
    }

    void send(int peer, int tag, long bytes) {
        message(EventKind.SEND, MpiCall.SEND, peer, tag, bytes, Event.NONE);
    }

    void isend(int peer, int tag, long bytes) {
        message(EventKind.SEND, MpiCall.ISEND, peer, tag, bytes, openRequests++);
    }

    void recv(int peer, int tag) {
        message(EventKind.RECEIVE, MpiCall.RECV, peer, tag, 0, Event.NONE);
    }

    void irecv(int peer, int tag) {
        message(EventKind.RECEIVE, MpiCall.IRECV, peer, tag, 0, openRequests++);
    }

    void waitAll() {
        writer.write(begin(EventKind.WAIT_ALL, MpiCall.WAITALL));
        openRequests = 0;
    }

    /** A blocking collective, whose root, if it has one, is rank 0. Its elements are doubles where they fit exactly. */
    void collective(Operation operation, int communicator, long bytes, long[] sizes) {
        begin(EventKind.COLLECTIVE, MpiCall.COLLECTIVE).operation = operation;
        event.communicator = communicator;
        event.peer = operation.rooted() ? 0 : Event.NONE;
        event.bytes = bytes;
        event.elements = bytes % Double.BYTES == 0 ? bytes / Double.BYTES : bytes;
        event.sizes = sizes;
        writer.write(event);
    }

    void finish() {
        if (gapNs > 0) {
            writer.write(begin(EventKind.COMPUTE, MpiCall.OTHER));
        }
        writer.finish();
    }

    private void message(EventKind kind, MpiCall call, int peer, int tag, long bytes, int request) {
        begin(kind, call).peer = peer;
        event.tag = tag;
        event.bytes = bytes;
        event.request = request;
        writer.write(event);
    }

    private Event begin(EventKind kind, MpiCall call) {
        event.reset(kind, call).gapNs = gapNs;
        gapNs = 0;
        return event;
    }
}
