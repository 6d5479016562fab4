package reprise.internal.engine.replay;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Event;

/**
 * A long queue's messages, filed once for each form of wildcard that has looked for them. Those that have left the queue
 * are dropped when they come to the front. So are those that the {@link WildcardBudget} denies, since it never relents.
 */
final class WildcardIndex {
    /** Probes are apart from receives, since they also see what no wildcard may take. */
    private record Form(boolean anySource, boolean anyTag, boolean receives) {
        Key key(Request request) {
            return new Key(
                    this, request.context, anySource ? Event.ANY : request.source, anyTag ? Event.ANY : request.tag);
        }
    }

    private record Key(Form form, int context, int source, long tag) {}

    private final MatchQueue messages;
    private final Set<Form> forms = new HashSet<>();
    private final Map<Key, ArrayDeque<Request>> filed = new HashMap<>();

    /** The messages that it has held, at most. */
    private int seen;

    WildcardIndex(MatchQueue messages) {
        this.messages = messages;
        seen = messages.size();
    }

    /** Whether most of what it may hold has left the queue, so that a new one would cost no more than that did. */
    boolean stale() {
        return seen > 4L * messages.size();
    }

    void add(Request message) {
        seen++;
        for (Form form : forms) {
            file(form, message);
        }
    }

    /** The first that a receive or probe with a wildcard may take. */
    @Nullable
    Request messageFor(Request receive, WildcardBudget budget) {
        var form = new Form(receive.source == Event.ANY, receive.tag == Event.ANY, receive.receives());
        if (forms.add(form)) {
            for (Request message = messages.oldest(); message != null; message = message.newer) {
                file(form, message);
            }
        }
        ArrayDeque<Request> candidates = filed.get(form.key(receive));
        while (candidates != null && !candidates.isEmpty()) {
            Request first = candidates.getFirst();
            if (messages.holds(first) && budget.matches(receive, first)) {
                return first;
            }
            candidates.removeFirst();
        }
        return null;
    }

    private void file(Form form, Request message) {
        filed.computeIfAbsent(form.key(message), key -> new ArrayDeque<>(1)).addLast(message);
    }
}
