package reprise.internal.engine.replay;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.MpiCall;
import reprise.internal.trace.Origin;
import reprise.internal.trace.Trace;

/** Adds up a job's time by where its calls were made. */
final class CallTally {
    static final class Row {
        final int index;
        final SiteTimes.Place place;

        /** Its site and phase. */
        private final long where;

        /** Its call, the size of its communicator and its size class. */
        private final long what;

        long calls;
        double waitS;
        double networkS;
        double recordedS;
        double longestS;
        int longestRank;
        double causedWaitS;
        double pathComputeS;
        double pathNetworkS;
        long pathMessages;

        /** Another in the same bucket. */
        @Nullable
        Row next;

        Row(int index, long where, long what, SiteTimes.Place place) {
            this.index = index;
            this.where = where;
            this.what = what;
            this.place = place;
        }

        /** Counts the call that begins with this event. */
        void enter(Event event) {
            calls++;
            if (event.durationNs != Event.NONE) {
                recordedS += event.durationNs * 1e-9;
            } else if (!event.has(Event.CONTINUES)) {
                recordedS = Double.NaN;
            }
        }

        void leave(int rank, double waitedS, double restS) {
            waitS += waitedS;
            networkS += restS;
            if (waitedS + restS > longestS) {
                longestS = waitedS + restS;
                longestRank = rank;
            }
        }
    }

    private static final int CALLS = MpiCall.values().length;
    private static final int KINDS = EventKind.values().length;
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final int[] communicatorSizes;
    /** Where ranks shared cores, the recorded calls mostly waited for one. */
    private final boolean comparable;

    private final List<Row> rows = new ArrayList<>();

    /** This is asked for every call, and a map would need a key object for each. */
    private @Nullable Row[] buckets = new Row[256];

    CallTally(Trace trace) {
        communicatorSizes = new int[trace.communicators().size()];
        for (int id = 0; id < communicatorSizes.length; id++) {
            communicatorSizes[id] = trace.communicators().get(id).size();
        }
        comparable = trace.origin().clock() != Origin.Clock.CPU;
    }

    /** Of the call that an event begins, or of the computing if it is no call. */
    Row row(Event event) {
        int code;
        if (event.kind == EventKind.COLLECTIVE) {
            code = CALLS + KINDS + 2 * event.operation.ordinal() + (event.request == Event.NONE ? 0 : 1);
        } else {
            code = event.call == MpiCall.OTHER || event.kind == EventKind.COMPUTE
                    ? CALLS + event.kind.ordinal()
                    : event.call.ordinal();
        }
        boolean bySize = event.site == 0
                && event.kind != EventKind.COMPUTE
                && event.kind != EventKind.WAIT
                && event.kind != EventKind.WAIT_ALL;
        int members = bySize ? communicatorSizes[event.communicator] : 0;
        long sizeClass = bySize ? CollectiveTally.sizeClass(event.bytes) : 0;
        long where = (long) event.site << 32 | Integer.toUnsignedLong(event.phase);
        long what = (long) members << 32 | (long) code << 8 | Long.numberOfLeadingZeros(sizeClass);
        Row row = buckets[bucket(where, what)];
        while (row != null && (row.where != where || row.what != what)) {
            row = row.next;
        }
        return row != null ? row : add(new Row(rows.size(), where, what, place(event, members, sizeClass)));
    }

    private static SiteTimes.Place place(Event event, int members, long sizeClass) {
        String call = event.kind == EventKind.COMPUTE ? SiteTimes.NO_CALL : event.callName();
        String operation = event.kind == EventKind.COLLECTIVE ? event.operation.label() : call;
        return new SiteTimes.Place(event.site, event.phase, call, operation, members, sizeClass);
    }

    private Row add(Row row) {
        rows.add(row);
        if (4 * rows.size() > buckets.length) {
            buckets = new Row[4 * buckets.length];
            rows.forEach(this::file);
        } else {
            file(row);
        }
        return row;
    }

    private void file(Row row) {
        int bucket = bucket(row.where, row.what);
        row.next = buckets[bucket];
        buckets[bucket] = row;
    }

    private int bucket(long where, long what) {
        return (int) (((where * SCATTER + what) * SCATTER) >>> Long.numberOfLeadingZeros(buckets.length - 1L));
    }

    /** In the order of their first calls. */
    List<SiteTimes> times() {
        List<SiteTimes> times = new ArrayList<>();
        for (Row row : rows) {
            if (row.calls > 0 || row.pathComputeS > 0 || row.causedWaitS > 0) {
                times.add(new SiteTimes(
                        row.place,
                        row.calls,
                        row.waitS,
                        row.networkS,
                        comparable ? row.recordedS : Double.NaN,
                        row.longestS,
                        row.longestRank,
                        row.causedWaitS,
                        row.pathComputeS,
                        row.pathNetworkS,
                        row.pathMessages));
            }
        }
        return times;
    }
}
