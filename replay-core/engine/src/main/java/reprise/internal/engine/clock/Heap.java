package reprise.internal.engine.clock;

import java.util.Arrays;

/**
 * Slots by a key that is not negative, the lowest on top. Its user keeps what each slot stands for, so the heap moves
 * numbers only and touches nothing else. Slots count up from 0, and the one that was freed last is used next.
 */
public final class Heap {
    private static final int ARITY = 4;
    private static final long NO_KEY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    /**
     * By position, as bits. Those have the keys' order, and can be compared with no branch to mispredict. Past the end
     * there are enough {@link #NO_KEY} for all of an entry's children.
     */
    private long[] keys = {NO_KEY};

    /** By position; past the end, those that are free. */
    private int[] slots = {};

    /** By slot. */
    private int[] positions = {};

    private int size;

    public int size() {
        return size;
    }

    /** No slot is as high. */
    public int capacity() {
        return slots.length;
    }

    /** Infinite if it is empty. */
    public double firstKey() {
        return Double.longBitsToDouble(keys[0]);
    }

    /** The first is at position 0. */
    public int slotAt(int position) {
        return slots[position];
    }

    /** Returns the new entry's slot. */
    public int add(double key) {
        if (size == slots.length) {
            grow();
        }
        int slot = slots[size];
        siftUp(size++, Double.doubleToRawLongBits(key));
        return slot;
    }

    /** Does nothing unless the key is lower than the slot's. */
    public void lower(int slot, double key) {
        long bits = Double.doubleToRawLongBits(key);
        if (bits < keys[positions[slot]]) {
            siftUp(positions[slot], bits);
        }
    }

    public void raiseFirst(double key) {
        siftDown(slots[0], Double.doubleToRawLongBits(key));
    }

    /** Returns its slot. */
    public int removeFirst() {
        int first = slots[0];
        long lastKey = keys[--size];
        keys[size] = NO_KEY;
        if (size > 0) {
            siftDown(slots[size], lastKey);
        }
        slots[size] = first;
        return first;
    }

    public void clear() {
        Arrays.fill(keys, 0, size, NO_KEY);
        size = 0;
    }

    private void grow() {
        slots = Arrays.copyOf(slots, 2 * size + 64);
        for (int at = size; at < slots.length; at++) {
            slots[at] = at;
        }
        positions = Arrays.copyOf(positions, slots.length);
        keys = Arrays.copyOf(keys, slots.length + ARITY);
        Arrays.fill(keys, size, keys.length, NO_KEY);
    }

    private void siftUp(int from, long key) {
        int slot = slots[from];
        int at = from;
        while (at > 0) {
            int parent = (at - 1) / ARITY;
            if (keys[parent] <= key) {
                break;
            }
            place(at, slots[parent], keys[parent]);
            at = parent;
        }
        place(at, slot, key);
    }

    private void siftDown(int slot, long key) {
        int at = 0;
        for (int first = 1; first < size; first = ARITY * at + 1) {
            // A tournament. Each mask is all ones if the later of two wins.
            long leftMask = (keys[first + 1] - keys[first]) >> 63;
            long rightMask = (keys[first + 3] - keys[first + 2]) >> 63;
            long left = keys[first] + ((keys[first + 1] - keys[first]) & leftMask);
            long right = keys[first + 2] + ((keys[first + 3] - keys[first + 2]) & rightMask);
            long mask = (right - left) >> 63;
            long least = left + ((right - left) & mask);
            if (least >= key) {
                break;
            }
            int child = first + (int) ((-leftMask & ~mask) | ((2 - rightMask) & mask));
            place(at, slots[child], least);
            at = child;
        }
        place(at, slot, key);
    }

    private void place(int at, int slot, long key) {
        slots[at] = slot;
        keys[at] = key;
        positions[slot] = at;
    }
}
