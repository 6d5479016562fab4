package reprise.internal.trace.view;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.trace.Channel;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.MpiCall;
import reprise.internal.trace.Trace;

/**
 * A span of recorded time, as a view. For each rank it holds a cursor at the span's start, and a bit for each event.
 *
 * <p>A message is kept only if its send and its receive both lie in the window, and a collective only if every
 * member's call does. Taking whole messages and whole collectives out of a run only removes things to wait for, so a
 * trace that replays still does.
 */
public final class TraceWindow {
    private final Trace trace;
    private final long fromNs;
    private final long toNs;
    private final WildcardMatches wildcards;
    /** For each channel or communicator: the numbers of the calls that all who take part make in the window. */
    private final Map<Object, Range> shared = new HashMap<>();

    private long events;
    private long straddling;
    private long probes;

    private static final class Range {
        long from;
        long to = Long.MAX_VALUE;
        int parties;
    }

    private TraceWindow(Trace trace, double fromS, double toS) {
        this.trace = trace;
        fromNs = Math.round(fromS * 1e9);
        toNs = Math.round(toS * 1e9);
        wildcards = new WildcardMatches(trace);
    }

    /** The part from {@code fromS} up to {@code toS}, which may be infinite, after each rank's leaving MPI_Init. */
    public static Trace cut(Trace trace, double fromS, double toS) {
        if (!(fromS >= 0 && toS > fromS)) {
            throw new InputException("a window starts at 0 or later and ends after its start");
        }
        var window = new TraceWindow(trace, fromS, toS);
        long endNs = 0;
        for (int rank = 0; rank < trace.ranks(); rank++) {
            endNs = Math.max(endNs, window.narrowRanges(rank));
        }
        if (endNs <= window.fromNs) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s: the window starts at %.6g s, and the recording ends at %.6g s",
                    trace.origin().name(),
                    fromS,
                    endNs / 1e9));
        }
        List<Part> parts = new ArrayList<>();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            parts.add(window.select(rank));
        }
        var notes = new Notes();
        notes.addAll(trace.notes());
        notes.add(Note.assumed(
                Note.WINDOW,
                String.format(
                        Locale.ROOT,
                        "only the window from %.6g s to %.6g s of the recording is replayed; counts in notes on the"
                                + " trace are for all of it",
                        fromS,
                        Math.min(toS, endNs / 1e9))));
        notes.count(
                Note.Kind.ASSUMED,
                "window-edge",
                "calls whose partners lie outside the window are left out",
                window.straddling);
        notes.count(
                Note.Kind.ASSUMED,
                "window-probes",
                "in a window, the receive after a probe does its waiting",
                window.probes);
        notes.count(
                Note.Kind.ESTIMATED,
                "wildcards",
                "wildcard receives were matched as on an ideal network",
                window.wildcards.count());
        window.shared.clear();
        return trace.view(
                trace.communicators(),
                notes.sorted(),
                window.events,
                rank -> window
                .new Cursor(parts.get(rank), parts.get(rank).start().fork()));
    }

    /** Narrows the shared ranges to what this rank does in the window, and returns how far it has read: to the end of
     * the window or of the recording, so that the start of a vast trace is cheap. */
    private long narrowRanges(int rank) {
        // Calls before the window, and calls up to its end. A rank's messages to itself are counted once for each end.
        Map<Side, long[]> counts = new HashMap<>();
        var walk = new Walk(rank, trace.cursor(rank));
        var event = new Event();
        while (walk.next(event) && walk.callStartNs < toNs) {
            Side side = Side.of(rank, event);
            if (side != null) {
                long[] count = counts.computeIfAbsent(side, key -> new long[2]);
                count[0] += walk.callStartNs < fromNs ? 1 : 0;
                count[1]++;
            }
        }
        counts.forEach((side, count) -> {
            Range range = shared.computeIfAbsent(side.sharedKey(), key -> new Range());
            range.from = Math.max(range.from, count[0]);
            range.to = Math.min(range.to, count[1]);
            range.parties++;
        });
        return walk.callStartNs;
    }

    private Part select(int rank) {
        Map<Side, long[]> counts = new HashMap<>();
        var open = new BitSet();
        var kept = new BitSet();
        var event = new Event();
        var walk = new Walk(rank, trace.cursor(rank));
        long before = 0;
        int inside = 0;
        while (walk.next(event) && walk.callStartNs < toNs) {
            boolean keeps = keeps(walk, event, counts, open);
            if (walk.callStartNs < fromNs) {
                before++;
            } else if (inside == Integer.MAX_VALUE) {
                throw new InputException("a window holds at most " + inside + " events of one rank");
            } else {
                kept.set(inside++, keeps);
            }
        }
        events += kept.cardinality() + 1L;
        var start = new Walk(rank, trace.cursor(rank));
        for (long i = 0; i < before; i++) {
            start.next(event);
        }
        return new Part(start, kept, walk.callStartNs >= toNs && !open.isEmpty());
    }

    private boolean keeps(Walk walk, Event event, Map<Side, long[]> counts, BitSet open) {
        boolean inside = walk.callStartNs >= fromNs;
        boolean kept = inside;
        Side side = Side.of(walk.rank, event);
        if (side != null) {
            long number = counts.computeIfAbsent(side, key -> new long[1])[0]++;
            Range range = shared.getOrDefault(side.sharedKey(), new Range());
            int parties = event.kind == EventKind.COLLECTIVE
                    ? trace.communicators().get(event.communicator).size()
                    : 2;
            kept = range.parties == parties && number >= range.from && number < range.to;
            straddling += inside && !kept ? 1 : 0;
        } else if (event.kind == EventKind.PROBE || event.isWildcardReceive()) {
            probes += inside && event.kind == EventKind.PROBE ? 1 : 0;
            kept = false;
        } else if (event.kind == EventKind.WAIT) {
            kept = open.get(event.request);
        } else if (event.kind == EventKind.WAIT_ALL) {
            open.clear();
        }
        if (event.request != Event.NONE && event.kind != EventKind.COMPUTE) {
            open.set(event.request, kept && event.kind != EventKind.WAIT);
        }
        return kept;
    }

    /** One rank's end of a channel, or its membership of a communicator. */
    private record Side(Object sharedKey, EventKind kind) {
        static @Nullable Side of(int rank, Event event) {
            return switch (event.kind) {
                case SEND, RECEIVE -> event.isWildcardReceive() ? null : new Side(Channel.of(rank, event), event.kind);
                case COLLECTIVE -> new Side(event.communicator, event.kind);
                default -> null;
            };
        }
    }

    /**
     * One rank's share of the window.
     *
     * @param kept by event from the start
     * @param cutShort whether operations are under way at the window's end, and so are waited for there
     */
    private record Part(Walk start, BitSet kept, boolean cutShort) {}

    /** The kept events with their times from the window's start, and a last one that holds the last gap. */
    private final class Cursor implements EventCursor {
        private final Part part;
        private final Walk walk;
        private int index;
        private boolean callShown;
        private boolean ended;

        Cursor(Part part, Walk walk) {
            this.part = part;
            this.walk = walk;
        }

        @Override
        public boolean next(Event event) {
            if (ended) {
                return false;
            }
            long gapNs = 0;
            while (walk.next(event)) {
                // The gap ends where the recorded time of its call begins.
                long gapEndNs = walk.callStartNs;
                gapNs += Math.max(0, Math.min(gapEndNs, toNs) - Math.max(gapEndNs - event.gapNs, fromNs));
                if (walk.callStartNs >= toNs) {
                    break;
                }
                callShown &= event.has(Event.CONTINUES);
                if (part.kept().get(index++)) {
                    event.gapNs = gapNs;
                    event.flags = callShown ? event.flags : event.flags & ~Event.CONTINUES;
                    event.startNs = callShown ? Event.NONE : walk.callStartNs - fromNs;
                    event.durationNs = callShown ? Event.NONE : walk.callDurationNs;
                    callShown = true;
                    return true;
                }
            }
            event.reset(part.cutShort() ? EventKind.WAIT_ALL : EventKind.COMPUTE, MpiCall.OTHER);
            event.gapNs = gapNs;
            event.startNs = Math.max(0, Math.min(walk.callStartNs, toNs) - fromNs);
            event.durationNs = 0;
            ended = true;
            return true;
        }

        @Override
        public EventCursor fork() {
            var fork = new Cursor(part, walk.fork());
            fork.index = index;
            fork.callShown = callShown;
            fork.ended = ended;
            return fork;
        }
    }

    /** A rank's events with their wildcards settled, each with the recorded times of its call. */
    private final class Walk implements EventCursor {
        final int rank;
        long callStartNs;
        long callDurationNs;
        private final EventCursor cursor;
        private long wildcard;

        Walk(int rank, EventCursor cursor) {
            this.rank = rank;
            this.cursor = cursor;
        }

        @Override
        public boolean next(Event event) {
            if (!cursor.next(event)) {
                return false;
            }
            if (event.startNs != Event.NONE) {
                callStartNs = Math.max(callStartNs, event.startNs);
                callDurationNs = event.durationNs;
            } else if (!event.has(Event.CONTINUES)) {
                throw new InputException(
                        trace.origin().name() + ": a window needs recorded times, and this trace has none");
            }
            if (event.isWildcardReceive()) {
                wildcards.settle(rank, wildcard++, event);
            }
            return true;
        }

        @Override
        public Walk fork() {
            var fork = new Walk(rank, cursor.fork());
            fork.callStartNs = callStartNs;
            fork.callDurationNs = callDurationNs;
            fork.wildcard = wildcard;
            return fork;
        }
    }
}
