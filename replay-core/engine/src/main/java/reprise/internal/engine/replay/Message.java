package reprise.internal.engine.replay;

import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Operation;

/** A send and the message that it makes. It runs twice: when it is free to move, if that is later, and on arrival. */
final class Message extends Request implements Runnable {
    /** When the message moves, and when its send completes. */
    enum Protocol {
        /** Moves and completes when posted. */
        EAGER,
        /** Moves once matched, and completes on arrival. */
        RENDEZVOUS,
        /** Moves once matched, but completes when posted. */
        BUFFERED,
        /** A put or get: needs no match, and completes on arrival. */
        ONE_SIDED
    }

    final Rank from;
    final Rank to;
    final long bytes;
    final Protocol protocol;

    /** When it may move: at first, when the sender has spent its overhead on it. */
    double startS;

    boolean moving;
    boolean arrived;
    /** The receive or, until there is one, a probe that waits for its arrival. */
    @Nullable
    Request taker;

    Message(Actor owner, Rank from, Rank to, int context, long tag, long bytes, Protocol protocol) {
        super(owner, context, from.index, tag);
        this.from = from;
        this.to = to;
        this.bytes = bytes;
        this.protocol = protocol;

        messagesSinceCause++;
    }

    /** The collective that it is part of. */
    @Nullable
    Operation operation() {
        return owner instanceof CollectiveRun run ? run.call.operation() : null;
    }

    @Override
    public void run() {
        if (moving) {
            from.job.messaging.arrive(this);
        } else {
            from.job.messaging.move(this);
        }
    }
}
