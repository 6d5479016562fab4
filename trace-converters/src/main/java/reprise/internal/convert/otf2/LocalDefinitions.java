package reprise.internal.convert.otf2;

import java.util.ArrayList;
import java.util.List;

/** One location's way from its own ids and clock to those of the archive. */
final class LocalDefinitions {
    private static final int MAPPING_TABLE = 5;
    private static final int CLOCK_OFFSET = 6;

    private static final int REGIONS = 3;
    private static final int COMMUNICATORS = 6;
    private static final int WINDOWS = 8;
    private static final int CALLING_CONTEXTS = 10;

    private record ClockOffset(long time, long offset) {}

    private final LongIntMap ids = new LongIntMap();
    private final List<ClockOffset> offsets = new ArrayList<>();
    private int segment;

    void read(RecordFile in) {
        for (int type = in.next(); type != RecordFile.END; type = in.next()) {
            if (type == MAPPING_TABLE) {
                readTable(in);
            } else if (type == CLOCK_OFFSET) {
                var next = new ClockOffset(in.u64(), in.c64());
                if (!offsets.isEmpty()
                        && next.time() - offsets.get(offsets.size() - 1).time() <= 0) {
                    throw in.damaged("clock offsets are out of order");
                }
                offsets.add(next);
            }
        }
    }

    long region(long local) {
        return global(REGIONS, local);
    }

    long communicator(long local) {
        return global(COMMUNICATORS, local);
    }

    long window(long local) {
        return global(WINDOWS, local);
    }

    long callingContext(long local) {
        return global(CALLING_CONTEXTS, local);
    }

    /** Interpolates between the offsets around a time, and extrapolates at both ends. One offset corrects nothing. */
    long corrected(long time) {
        if (offsets.size() < 2) {
            return time;
        }
        while (segment > 0 && time - offsets.get(segment).time() <= 0) {
            segment--;
        }
        while (segment + 2 < offsets.size() && time - offsets.get(segment + 1).time() > 0) {
            segment++;
        }
        ClockOffset from = offsets.get(segment);
        ClockOffset to = offsets.get(segment + 1);
        double slope = (double) (to.offset() - from.offset()) / (double) (to.time() - from.time());
        return time + from.offset() + (long) Math.rint(slope * (double) (time - from.time()));
    }

    private long global(int kind, long local) {
        int global = ids.get(key(kind, local));
        return global == LongIntMap.ABSENT ? local : Integer.toUnsignedLong(global);
    }

    private void readTable(RecordFile in) {
        int kind = in.u8();
        if (kind != REGIONS && kind != COMMUNICATORS && kind != WINDOWS && kind != CALLING_CONTEXTS) {
            return;
        }
        int entries = in.count(in.c64());
        boolean sparse = in.u8() != 0;
        for (int i = 0; i < entries; i++) {
            long local = sparse ? in.c64() : i;
            // An undefined target must not read as "no entry", so it becomes the next highest id, which none has.
            int global = (int) in.c64();
            ids.put(key(kind, local), global == LongIntMap.ABSENT ? global - 1 : global);
        }
    }

    private static long key(int kind, long local) {
        return local << Byte.SIZE | kind;
    }
}
