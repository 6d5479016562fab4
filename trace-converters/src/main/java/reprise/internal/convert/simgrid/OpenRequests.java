package reprise.internal.convert.simgrid;

import java.util.Arrays;
import reprise.internal.trace.Event;
import reprise.internal.trace.RequestIds;

/**
 * One rank's unfinished requests. The trace has no handles: a wait names source, destination and tag, and means the
 * oldest request with those. This is a chained hash table over request ids, whose chains keep the order of posting.
 */
final class OpenRequests {
    /** In {@link #lastTest}: the request was never tested. */
    static final long UNTESTED = -1;

    private static final int NONE = Event.NONE;

    private final RequestIds ids = new RequestIds();
    private long[] ends = new long[0];
    private long[] tags = new long[0];
    private long[] lastTests = new long[0];
    private int[] next = new int[0];
    private int[] heads = new int[0];
    private int[] tails = new int[0];
    private int idLimit;
    private int size;

    OpenRequests() {
        grow(16);
    }

    /** A source and a destination as one key. */
    static long ends(int source, int destination) {
        return (long) source << 32 | (destination & 0xFFFF_FFFFL);
    }

    int size() {
        return size;
    }

    /** Every open request's id is below this. */
    int idLimit() {
        return idLimit;
    }

    int open(long sourceAndDestination, long tag) {
        int id = ids.take();
        if (id == next.length) {
            grow(2 * id);
        }
        ends[id] = sourceAndDestination;
        tags[id] = tag;
        lastTests[id] = UNTESTED;
        append(id);
        idLimit = Math.max(idLimit, id + 1);
        size++;
        return id;
    }

    /** The oldest such request, or {@link Event#NONE}. */
    int oldest(long sourceAndDestination, long tag) {
        int id = heads[bucket(sourceAndDestination, tag)];
        while (id != NONE && (ends[id] != sourceAndDestination || tags[id] != tag)) {
            id = next[id];
        }
        return id;
    }

    /** Where in the rank's events its latest test stands, or {@link #UNTESTED}, as for any id that is not open. */
    long lastTest(int id) {
        return lastTests[id];
    }

    void tested(int id, long place) {
        lastTests[id] = place;
    }

    void close(int id) {
        int bucket = bucket(ends[id], tags[id]);
        int before = NONE;
        for (int at = heads[bucket]; at != id; at = next[at]) {
            before = at;
        }
        if (before == NONE) {
            heads[bucket] = next[id];
        } else {
            next[before] = next[id];
        }
        if (tails[bucket] == id) {
            tails[bucket] = before;
        }
        lastTests[id] = UNTESTED;
        ids.release(id);
        size--;
    }

    void closeAll() {
        for (int id = 0; id < idLimit; id++) {
            heads[bucket(ends[id], tags[id])] = NONE;
            lastTests[id] = UNTESTED;
        }
        ids.releaseAll();
        idLimit = 0;
        size = 0;
    }

    private void append(int id) {
        int bucket = bucket(ends[id], tags[id]);
        if (heads[bucket] == NONE) {
            heads[bucket] = id;
        } else {
            next[tails[bucket]] = id;
        }
        tails[bucket] = id;
        next[id] = NONE;
    }

    private void grow(int capacity) {
        int[] oldHeads = heads;
        int[] oldNext = next;
        ends = Arrays.copyOf(ends, capacity);
        tags = Arrays.copyOf(tags, capacity);
        lastTests = Arrays.copyOf(lastTests, capacity);
        next = new int[capacity];
        tails = new int[capacity];
        heads = new int[capacity];
        Arrays.fill(heads, NONE);
        for (int head : oldHeads) {
            for (int id = head; id != NONE; id = oldNext[id]) {
                append(id);
            }
        }
    }

    private int bucket(long sourceAndDestination, long tag) {
        long mixed = (sourceAndDestination + tag * 0x2545_F491_4F6C_DD1DL) * 0x9E37_79B9_7F4A_7C15L;
        return (int) (mixed >>> 40) & (heads.length - 1);
    }
}
