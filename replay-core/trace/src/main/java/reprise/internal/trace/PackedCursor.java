package reprise.internal.trace;

import java.util.List;

/** Unpacks one rank's blocks. */
final class PackedCursor implements EventCursor {
    private static final EventKind[] KINDS = EventKind.values();
    private static final MpiCall[] CALLS = MpiCall.values();
    private static final Operation[] OPERATIONS = Operation.values();
    private static final byte[] EMPTY = new byte[0];

    private final Spool spool;
    private final List<Spool.Block> blocks;
    private final int readBytes;
    private final int[] siteOfId;
    private int block;
    private int blockOffset;
    private byte[] fileBuffer = EMPTY;
    private byte[] buffer = EMPTY;
    private int position;
    private int limit;
    private long previousStartNs;

    PackedCursor(Spool spool, List<Spool.Block> blocks, int readBytes, int[] siteOfId) {
        this.siteOfId = siteOfId;
        this.spool = spool;
        this.blocks = blocks;
        this.readBytes = readBytes;
    }

    @Override
    public EventCursor withBuffer(int bytes) {
        return bytes < readBytes ? new PackedCursor(spool, blocks, bytes, siteOfId) : this;
    }

    @Override
    public EventCursor fork() {
        var fork = new PackedCursor(spool, blocks, readBytes, siteOfId);
        fork.block = block;
        fork.blockOffset = blockOffset;
        fork.fileBuffer = fileBuffer.clone();
        fork.buffer = buffer == fileBuffer ? fork.fileBuffer : buffer;
        fork.position = position;
        fork.limit = limit;
        fork.previousStartNs = previousStartNs;
        return fork;
    }

    @Override
    public boolean next(Event event) {
        if (position == limit && !refill()) {
            return false;
        }
        MpiCall call = CALLS[buffer[position++]];
        int fields = nextByte();
        boolean placed = (fields & Packing.PLACE) != 0;
        event.site = placed ? siteOfId[(int) number()] : 0;
        event.phase = placed ? (int) number() : 0;
        event.call = call;
        event.gapNs = (fields & Packing.GAP) == 0 ? 0 : number();
        if ((fields & Packing.TIMES) == 0) {
            event.startNs = Event.NONE;
            event.durationNs = Event.NONE;
        } else {
            previousStartNs += number();
            event.startNs = previousStartNs;
            event.durationNs = number() - 1;
        }
        event.request = (fields & Packing.REQUEST) == 0 ? Event.NONE : (int) number();
        event.flops = (fields & Packing.FLOPS) == 0 ? 0 : Double.longBitsToDouble(Long.reverseBytes(number()));
        event.sizes = (fields & Packing.SIZES) == 0 ? Event.NO_SIZES : sizes();
        int kindAndFlags = (int) number();
        event.kind = KINDS[kindAndFlags & ((1 << Packing.KIND_BITS) - 1)];
        event.flags = kindAndFlags >> Packing.KIND_BITS;
        boolean envelope = (fields & Packing.ENVELOPE) != 0;
        event.communicator = envelope ? (int) number() : 0;
        event.peer = envelope ? (int) number() - 1 : Event.NONE;
        event.tag = envelope ? number() - 1 : 0;
        event.bytes = envelope ? number() : 0;
        boolean collective = (fields & Packing.COLLECTIVE) != 0;
        event.operation = OPERATIONS[collective ? (int) number() : 0];
        event.elements = collective ? number() : 0;
        return true;
    }

    private long[] sizes() {
        long[] sizes = new long[(int) number()];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = number();
        }
        return sizes;
    }

    private long number() {
        return position < limit && buffer[position] >= 0 ? buffer[position++] : longNumber();
    }

    private long longNumber() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    private byte nextByte() {
        if (position == limit && !refill()) {
            throw new IllegalStateException("a packed event is cut short");
        }
        return buffer[position++];
    }

    private boolean refill() {
        if (block == blocks.size()) {
            return false;
        }
        Spool.Block current = blocks.get(block);
        byte[] onHeap = current.onHeap();
        position = 0;
        if (onHeap != null) {
            buffer = onHeap;
            limit = onHeap.length;
        } else {
            if (fileBuffer.length == 0) {
                fileBuffer = new byte[readBytes];
            }
            buffer = fileBuffer;
            limit = Math.min(readBytes, current.length() - blockOffset);
            spool.read(current, blockOffset, buffer, limit);
        }
        blockOffset += limit;
        if (blockOffset == current.length()) {
            block++;
            blockOffset = 0;
        }
        return true;
    }
}
