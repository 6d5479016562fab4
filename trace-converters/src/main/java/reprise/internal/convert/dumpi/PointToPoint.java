package reprise.internal.convert.dumpi;

import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.MpiCall;

/** Converts one rank's sends, receives and probes. A transfer that is null is one with MPI_PROC_NULL, or skipped. */
final class PointToPoint {
    private final RankOutput out;
    private final Datatypes types;
    private final Requests requests;

    PointToPoint(RankOutput out, Datatypes types, Requests requests) {
        this.out = out;
        this.types = types;
        this.requests = requests;
    }

    void blocking(Call call) {
        write(settled(describe(call), call), Event.NONE);
    }

    void nonBlocking(Call call) {
        requests.post(call.get(Field.REQUEST), describe(call));
    }

    void persistent(Call call) {
        requests.prepare(call.get(Field.REQUEST), describe(call));
    }

    void exchange(Call call) {
        Membership comm = out.communicator(call);
        if (comm == null) {
            return;
        }
        boolean replace = call.function() == Function.SENDRECV_REPLACE;
        Transfer receive = settled(receive(call, comm, EventKind.RECEIVE, Field.RECVTAG), call);
        Transfer send = replace
                ? send(call, comm, Field.COUNT, Field.DATATYPE, Field.SENDTAG)
                : send(call, comm, Field.SENDCOUNT, Field.SENDTYPE, Field.SENDTAG);
        if (receive == null || send == null) {
            write(receive == null ? send : receive, Event.NONE);
            return;
        }
        int receiving = out.requestIds.take();
        int sending = out.requestIds.take();
        write(receive, receiving);
        write(send, sending);
        out.await(receiving, receive.call());
        out.await(sending, send.call());
    }

    void probe(Call call) {
        if (call.function() == Function.IPROBE && call.get(Field.FLAG) == 0) {
            out.failedPoll();
            return;
        }
        Membership comm = out.communicator(call);
        if (comm != null) {
            write(settled(receive(call, comm, EventKind.PROBE, Field.TAG), call), Event.NONE);
        }
    }

    private @Nullable Transfer describe(Call call) {
        Membership comm = out.communicator(call);
        if (comm == null) {
            return null;
        }
        return switch (call.function()) {
            case RECV, IRECV, RECV_INIT -> receive(call, comm, EventKind.RECEIVE, Field.TAG);
            default -> send(call, comm, Field.COUNT, Field.DATATYPE, Field.TAG);
        };
    }

    private @Nullable Transfer send(Call call, Membership comm, Field count, Field type, Field tag) {
        int dest = call.get(Field.DEST);
        // MPI_PROC_NULL is stored as the library has it: -1 in MPICH, -2 in Open MPI.
        if (dest == -1 || dest == -2) {
            return null;
        }
        int flags = switch (call.function()) {
            case SSEND, ISSEND, SSEND_INIT -> Event.SYNCHRONOUS;
            case BSEND, IBSEND, BSEND_INIT -> Event.BUFFERED;
            default -> 0;
        };
        long bytes = types.bytes(call.get(count), call.get(type));
        return new Transfer(EventKind.SEND, nameOf(call), flags, comm, comm.worldRankOf(dest), call.get(tag), bytes);
    }

    private static @Nullable Transfer receive(Call call, Membership comm, EventKind kind, Field tag) {
        int source = call.get(Field.SOURCE);
        if (source == -2) {
            return null;
        }
        int peer = source == -1 ? Event.ANY : comm.worldRankOf(source);
        return new Transfer(kind, nameOf(call), 0, comm, peer, call.get(tag), 0);
    }

    private static @Nullable Transfer settled(@Nullable Transfer transfer, Call call) {
        return transfer == null ? null : transfer.settledBy(call, 0);
    }

    private void write(@Nullable Transfer transfer, int request) {
        if (transfer != null) {
            Event event = transfer.fill(out.event(transfer.kind(), transfer.call()));
            event.request = request;
            out.writer.write(event);
        }
    }

    private static MpiCall nameOf(Call call) {
        return switch (call.function()) {
            case SEND -> MpiCall.SEND;
            case BSEND -> MpiCall.BSEND;
            case SSEND -> MpiCall.SSEND;
            case RSEND -> MpiCall.RSEND;
            case ISEND -> MpiCall.ISEND;
            case IBSEND -> MpiCall.IBSEND;
            case ISSEND -> MpiCall.ISSEND;
            case IRSEND -> MpiCall.IRSEND;
            case RECV -> MpiCall.RECV;
            case IRECV -> MpiCall.IRECV;
            case SENDRECV -> MpiCall.SENDRECV;
            case SENDRECV_REPLACE -> MpiCall.SENDRECV_REPLACE;
            case PROBE -> MpiCall.PROBE;
            case IPROBE -> MpiCall.IPROBE;
            default -> MpiCall.START;
        };
    }
}
