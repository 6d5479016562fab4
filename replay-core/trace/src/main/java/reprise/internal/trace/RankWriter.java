package reprise.internal.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import reprise.internal.base.InputException;

/**
 * Takes one rank's events, in order, from one thread at a time. An event that no replay could use raises an
 * {@link InputException} with no place in it: the reader knows the file and adds that.
 */
public final class RankWriter {
    private static final int AMENDABLE_BYTES = 26;
    private static final long MAX_TAG = (1L << 32) - 1;
    /** About three years: a longer gap or call is damage. */
    private static final long MAX_NS = 100_000_000_000_000_000L;

    private static final byte[] EMPTY = new byte[0];

    private final Spool spool;
    private final int ranks;
    private final int blockBytes;
    private final List<Spool.Block> blocks = new ArrayList<>(1);

    private byte[] buffer = EMPTY;
    private int length;
    private long previousStartNs;
    private long events;
    private long wildcards;
    private double bytes;
    private int highestCommunicator;
    private int highestSite;

    RankWriter(Spool spool, int ranks, int blockBytes) {
        this.spool = spool;
        this.ranks = ranks;
        this.blockBytes = blockBytes;
    }

    public void write(Event event) {
        check(event);
        boolean envelope =
                event.kind != EventKind.COMPUTE && event.kind != EventKind.WAIT && event.kind != EventKind.WAIT_ALL;
        boolean collective = event.kind == EventKind.COLLECTIVE;
        int at = putFixedPart(event, (envelope ? Packing.ENVELOPE : 0) | (collective ? Packing.COLLECTIVE : 0));
        at = Packing.put(buffer, at, kindAndFlags(event));
        if (envelope) {
            at = Packing.put(buffer, at, event.communicator);
            at = Packing.put(buffer, at, event.peer + 1L);
            at = Packing.put(buffer, at, event.tag + 1);
            at = Packing.put(buffer, at, event.bytes);
        }
        if (collective) {
            at = Packing.put(buffer, at, event.operation.ordinal());
            at = Packing.put(buffer, at, event.elements);
        }
        length = at;
    }

    /**
     * Writes an event whose details come later in the trace, such as a receive whose source is known only once it
     * completes. It stands as written unless the returned place is given to {@link #amend}.
     */
    public long writeAmendable(Event event) {
        check(event);
        int at = putFixedPart(event, Packing.ENVELOPE | Packing.COLLECTIVE);
        length = putAmendablePart(event, buffer, at);
        return (long) blocks.size() << 32 | at;
    }

    /**
     * Replaces the kind, flags, communicator, peer, tag, bytes and operation of an amendable event; the rest stays.
     * Amending to a COMPUTE cancels the event and keeps its gap.
     */
    public void amend(long place, Event event) {
        check(event);
        int block = (int) (place >> 32);
        if (block == blocks.size()) {
            putAmendablePart(event, buffer, (int) place);
        } else {
            byte[] patch = new byte[AMENDABLE_BYTES];
            putAmendablePart(event, patch, 0);
            spool.overwrite(blocks.get(block), (int) place, patch, AMENDABLE_BYTES);
        }
    }

    /** Lets go of the write buffer. Call it after a rank's last event, so that many ranks do not each hold one. */
    public void finish() {
        flush();
        buffer = EMPTY;
    }

    private int putFixedPart(Event event, int laterFields) {
        makeRoom(Packing.MAX_EVENT_BYTES + event.sizes.length * Packing.MAX_NUMBER_BYTES);
        events++;
        bytes += (double) event.bytes;
        int fields = laterFields;
        int at = length + 2;
        if ((event.site | event.phase) != 0) {
            fields |= Packing.PLACE;
            at = Packing.put(buffer, at, event.site);
            at = Packing.put(buffer, at, Integer.toUnsignedLong(event.phase));
            highestSite = Math.max(highestSite, event.site);
        }
        if (event.gapNs != 0) {
            fields |= Packing.GAP;
            at = Packing.put(buffer, at, event.gapNs);
        }
        if (event.startNs != Event.NONE || event.durationNs != Event.NONE) {
            fields |= Packing.TIMES;
            at = Packing.put(buffer, at, event.startNs - previousStartNs);
            at = Packing.put(buffer, at, event.durationNs + 1);
            previousStartNs = event.startNs;
        }
        if (event.request != Event.NONE) {
            fields |= Packing.REQUEST;
            at = Packing.put(buffer, at, event.request);
        }
        if (event.flops != 0) {
            fields |= Packing.FLOPS;
            // Reversed, the zeros at the end of a round number's mantissa take no room.
            at = Packing.put(buffer, at, Long.reverseBytes(Double.doubleToRawLongBits(event.flops)));
        }
        if (event.sizes.length > 0) {
            fields |= Packing.SIZES;
            at = Packing.put(buffer, at, event.sizes.length);
            for (long size : event.sizes) {
                at = Packing.put(buffer, at, size);
            }
        }
        buffer[length] = (byte) event.call.ordinal();
        buffer[length + 1] = (byte) fields;
        return at;
    }

    private static int putAmendablePart(Event event, byte[] into, int position) {
        int at = Packing.putPadded(into, position, kindAndFlags(event), 2);
        at = Packing.putPadded(into, at, event.communicator, 5);
        at = Packing.putPadded(into, at, event.peer + 1L, 4);
        at = Packing.putPadded(into, at, event.tag + 1, 5);
        at = Packing.putPadded(into, at, event.bytes, 8);
        at = Packing.putPadded(into, at, event.operation.ordinal(), 1);
        return Packing.putPadded(into, at, 0, 1);
    }

    private static int kindAndFlags(Event event) {
        return event.flags << Packing.KIND_BITS | event.kind.ordinal();
    }

    private void makeRoom(int bytes) {
        if (length + bytes <= buffer.length) {
            return;
        }
        if (length + bytes > blockBytes) {
            flush();
        }
        if (length + bytes > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(length + bytes, Math.min(blockBytes, 4 * buffer.length)));
        }
    }

    private void flush() {
        if (length > 0) {
            blocks.add(spool.store(buffer, length));
            length = 0;
        }
    }

    private void check(Event event) {
        boolean sends = event.kind == EventKind.SEND || event.kind == EventKind.PUT || event.kind == EventKind.GET;
        require(event.peer >= (sends ? 0 : -1) && event.peer < ranks, "peer", event.peer);
        require(event.tag >= (sends ? 0 : -1) && event.tag <= MAX_TAG, "tag", event.tag);
        require(event.bytes >= 0 && event.bytes <= Event.MAX_BYTES, "size", event.bytes);
        require(event.elements >= 0, "element count", event.elements);
        require(event.site >= 0, "site", event.site);
        require(event.communicator >= 0, "communicator", event.communicator);
        require(event.flags >= 0 && event.flags < 2 * Event.ESTIMATED, "flags value", event.flags);
        require(event.gapNs >= 0 && event.gapNs <= MAX_NS, "compute gap in ns", event.gapNs);
        require(event.durationNs >= Event.NONE && event.durationNs <= MAX_NS, "duration in ns", event.durationNs);
        int leastRequest = event.kind == EventKind.WAIT ? 0 : Event.NONE;
        require(event.request >= leastRequest && event.request < Event.MAX_REQUESTS, "request", event.request);
        for (long size : event.sizes) {
            require(size >= 0 && size <= Event.MAX_BYTES, "block size", size);
        }
        if (!(event.flops >= 0 && event.flops < Double.POSITIVE_INFINITY)) {
            throw new InputException("flops " + event.flops + " is out of range");
        }
        if (event.hasWildcard()) {
            wildcards++;
        }
        highestCommunicator = Math.max(highestCommunicator, event.communicator);
    }

    private void require(boolean valid, String what, long value) {
        if (!valid) {
            throw outOfRange(what, value);
        }
    }

    private InputException outOfRange(String what, long value) {
        String context = what.equals("peer") ? " in a trace of " + ranks + " ranks" : "";
        return new InputException(what + " " + value + " is out of range" + context);
    }

    List<Spool.Block> blocks() {
        return blocks;
    }

    long events() {
        return events;
    }

    double bytes() {
        return bytes;
    }

    boolean mayHaveWildcards() {
        return wildcards > 0;
    }

    int highestSite() {
        return highestSite;
    }

    int highestCommunicator() {
        return highestCommunicator;
    }
}
