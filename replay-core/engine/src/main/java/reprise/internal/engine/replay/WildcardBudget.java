package reprise.internal.engine.replay;

import java.util.HashMap;
import java.util.Map;
import reprise.internal.trace.Channel;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Trace;

/**
 * MPI's matching rule, with one addition. On another network messages come in another order, and a wildcard receive
 * could take one that a later named receive needs, which the real program would have reacted to and a trace cannot. So
 * wildcards may take only as many messages of a channel as its named receives leave over.
 */
final class WildcardBudget {
    private final Map<Channel, long[]> spare = new HashMap<>();
    private boolean applies;

    WildcardBudget(Trace trace) {
        if (!trace.mayHaveWildcards()) {
            return;
        }
        var event = new Event();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            for (EventCursor cursor = trace.cursor(rank); cursor.next(event); ) {
                if (event.hasWildcard()) {
                    applies = true;
                } else if (event.kind == EventKind.SEND || event.kind == EventKind.RECEIVE) {
                    spare.computeIfAbsent(Channel.of(rank, event), channel -> new long[1])[0] +=
                            event.kind == EventKind.SEND ? 1 : -1;
                }
            }
        }
        spare.values().removeIf(count -> count[0] <= 0);
    }

    /** Whether the trace has wildcard receives or probes at all. */
    boolean applies() {
        return applies;
    }

    /** Whether a receive or probe may match a message. */
    boolean matches(Request receive, Request message) {
        if (receive.context != message.context) {
            return false;
        }
        if (receive.source == message.source && receive.tag == message.tag) {
            return true;
        }
        return (receive.source == message.source || receive.source == Event.ANY)
                && (receive.tag == message.tag || receive.tag == Event.ANY)
                && (!receive.receives() || spare.containsKey(channel((Message) message)));
    }

    /** Books a message that a wildcard has taken. */
    void spend(Message message) {
        spare.computeIfPresent(channel(message), (channel, count) -> --count[0] > 0 ? count : null);
    }

    private static Channel channel(Message message) {
        return new Channel(message.source, message.to.index, message.context, message.tag);
    }
}
