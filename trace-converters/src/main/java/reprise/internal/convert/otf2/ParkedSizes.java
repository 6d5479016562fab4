package reprise.internal.convert.otf2;

import java.util.ArrayList;
import java.util.List;

/**
 * Carries what a collective received to the second pass in the event's tag, which a collective does not use and which
 * can be amended. A size too large for a tag waits here, and the tag says where.
 */
final class ParkedSizes {
    private static final long LARGE = 1L << 31;

    private final List<Long> large = new ArrayList<>();

    long toTag(long bytes) {
        if (bytes < LARGE) {
            return bytes;
        }
        synchronized (large) {
            large.add(bytes);
            return LARGE + large.size() - 1;
        }
    }

    long fromTag(long tag) {
        if (tag < LARGE) {
            return tag;
        }
        synchronized (large) {
            return large.get((int) (tag - LARGE));
        }
    }
}
