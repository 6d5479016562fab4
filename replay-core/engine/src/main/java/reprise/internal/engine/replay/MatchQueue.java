package reprise.internal.engine.replay;

import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Event;

/**
 * Unmatched receives, or unmatched messages, of one rank in the order of posting. It is searched from its start,
 * where the match mostly is. Once a search has gone far, it is also hashed by context, source and tag, so that no order of
 * matching takes quadratic time.
 *
 * <p>A receive is hashed as it was posted, wildcards and all. A wildcard looks among messages with a {@link WildcardIndex}.
 */
final class MatchQueue {
    private static final int SEARCH_LIMIT = 16;
    private static final Request[] UNHASHED = new Request[0];

    private @Nullable Request oldest;
    private @Nullable Request newest;
    private int size;
    private int added;
    private @Nullable WildcardIndex forWildcards;
    /** The first entry of each bucket, then its last. */
    private @Nullable Request[] buckets = UNHASHED;

    @Nullable
    Request oldest() {
        return oldest;
    }

    int size() {
        return size;
    }

    /** For one that was added. */
    boolean holds(Request entry) {
        return entry.older != null || entry == oldest;
    }

    void add(Request entry) {
        entry.order = added++;
        entry.older = newest;
        if (newest == null) {
            oldest = entry;
        } else {
            newest.newer = entry;
        }
        newest = entry;
        size++;
        if (buckets.length > 0 && 2 * size > buckets.length) {
            rehash(8 * Integer.highestOneBit(size));
        } else if (buckets.length > 0) {
            hash(entry);
        }
        if (forWildcards != null) {
            forWildcards.add(entry);
        }
    }

    void remove(Request entry) {
        if (entry.older == null) {
            oldest = entry.newer;
        } else {
            entry.older.newer = entry.newer;
        }
        if (entry.newer == null) {
            newest = entry.older;
        } else {
            entry.newer.older = entry.older;
        }
        entry.older = null;
        entry.newer = null;
        size--;
        if (buckets.length > 0) {
            unhash(entry);
        }
        if (forWildcards != null && forWildcards.stale()) {
            forWildcards = null;
        }
    }

    /** Among receives: the first that may take this message. */
    @Nullable
    Request receiveFor(Request message, WildcardBudget budget) {
        if (buckets.length == 0) {
            Request early = searchFromStart(message, true, budget);
            if (buckets.length == 0) {
                return early;
            }
        }
        Request first = receiveInBucket(message.source, message.tag, message, budget);
        if (budget.applies()) {
            first = older(first, receiveInBucket(Event.ANY, message.tag, message, budget));
            first = older(first, receiveInBucket(message.source, Event.ANY, message, budget));
            first = older(first, receiveInBucket(Event.ANY, Event.ANY, message, budget));
        }
        return first;
    }

    /** Among messages: the first that this receive may take. */
    @Nullable
    Request messageFor(Request receive, WildcardBudget budget) {
        if (buckets.length == 0) {
            Request early = searchFromStart(receive, false, budget);
            if (buckets.length == 0) {
                return early;
            }
        }
        if (receive.source != Event.ANY && receive.tag != Event.ANY) {
            return firstPostedAs(receive.context, receive.source, receive.tag);
        }
        if (forWildcards == null) {
            forWildcards = new WildcardIndex(this);
        }
        return forWildcards.messageFor(receive, budget);
    }

    /** The first entry that matches, or none. If that takes too long to tell, it hashes the queue instead. */
    private @Nullable Request searchFromStart(Request other, boolean amongReceives, WildcardBudget budget) {
        int left = SEARCH_LIMIT;
        for (Request entry = oldest; entry != null; entry = entry.newer) {
            if (left-- == 0) {
                rehash(8 * Integer.highestOneBit(size));
                break;
            }
            if (amongReceives ? budget.matches(entry, other) : budget.matches(other, entry)) {
                return entry;
            }
        }
        return null;
    }

    private static @Nullable Request older(@Nullable Request one, @Nullable Request other) {
        return one == null || (other != null && other.order - one.order < 0) ? other : one;
    }

    private @Nullable Request receiveInBucket(int source, long tag, Request message, WildcardBudget budget) {
        Request receive = firstPostedAs(message.context, source, tag);
        return receive != null && budget.matches(receive, message) ? receive : null;
    }

    private @Nullable Request firstPostedAs(int context, int source, long tag) {
        Request entry = buckets[bucket(context, source, tag)];
        while (entry != null && (entry.source != source || entry.tag != tag || entry.context != context)) {
            entry = entry.nextInBucket;
        }
        return entry;
    }

    private int bucket(int context, int source, long tag) {
        int key = 31 * context + source + Long.hashCode(tag) * 0x2545F491;
        return ((key * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(buckets.length - 1)) & ~1;
    }

    private void rehash(int length) {
        buckets = new Request[length];
        for (Request each = oldest; each != null; each = each.newer) {
            hash(each);
        }
    }

    private void hash(Request entry) {
        int bucket = bucket(entry.context, entry.source, entry.tag);
        Request last = buckets[bucket + 1];
        entry.nextInBucket = null;
        if (last == null) {
            buckets[bucket] = entry;
        } else {
            last.nextInBucket = entry;
        }
        buckets[bucket + 1] = entry;
    }

    private void unhash(Request entry) {
        int bucket = bucket(entry.context, entry.source, entry.tag);
        Request before = null;
        for (Request each = buckets[bucket]; each != null && each != entry; each = each.nextInBucket) {
            before = each;
        }
        if (before == null) {
            buckets[bucket] = entry.nextInBucket;
        } else {
            before.nextInBucket = entry.nextInBucket;
        }
        if (entry.nextInBucket == null) {
            buckets[bucket + 1] = before;
        }
        entry.nextInBucket = null;
    }
}
