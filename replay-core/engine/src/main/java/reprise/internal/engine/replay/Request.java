package reprise.internal.engine.replay;

import org.jspecify.annotations.Nullable;

/** An operation that an actor can wait for. Sends and receives also stand in a mailbox until they are matched, and
 * are till then the moment of their posting. */
class Request extends Moment {
    final Actor owner;
    /** Tells communicators apart, and a communicator's collectives from its point-to-point messages. */
    final int context;
    /** The sending rank, which for a receive may be the wildcard. */
    final int source;

    final long tag;
    final double postedS;

    boolean complete;
    boolean awaited;

    // Its place in a MatchQueue.
    @Nullable
    Request older;

    @Nullable
    Request newer;

    @Nullable
    Request nextInBucket;

    int order;

    Request(Actor owner, int context, int source, long tag) {
        this.owner = owner;
        this.context = context;
        this.source = source;
        this.tag = tag;
        postedS = owner.nowS();
        copy(owner);
    }

    /** Whether taking it costs its owner the receive overhead. */
    boolean receives() {
        return false;
    }

    final void complete() {
        complete = true;
        if (awaited) {
            owner.completed(this);
        }
    }
}
