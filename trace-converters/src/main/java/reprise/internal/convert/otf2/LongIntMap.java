package reprise.internal.convert.otf2;

/** A map from ids to any number but {@link #ABSENT}, with no boxing: open addressing and linear probing. */
final class LongIntMap {
    static final int ABSENT = -1;

    private long[] keys = new long[8];
    /** Each value plus one, so that 0 marks a free slot. */
    private int[] values = new int[8];

    private int size;

    int get(long key) {
        return values[slotOf(key)] - 1;
    }

    /** Returns the value that the key had. */
    int put(long key, int value) {
        if (2 * size >= keys.length) {
            grow();
        }
        int slot = slotOf(key);
        int earlier = values[slot] - 1;
        size += earlier == ABSENT ? 1 : 0;
        keys[slot] = key;
        values[slot] = value + 1;
        return earlier;
    }

    /** Returns the value that the key had. */
    int remove(long key) {
        int hole = slotOf(key);
        int value = values[hole] - 1;
        if (value == ABSENT) {
            return ABSENT;
        }
        size--;
        int mask = keys.length - 1;
        for (int slot = (hole + 1) & mask; values[slot] != 0; slot = (slot + 1) & mask) {
            if (((slot - home(keys[slot])) & mask) >= ((slot - hole) & mask)) {
                keys[hole] = keys[slot];
                values[hole] = values[slot];
                hole = slot;
            }
        }
        values[hole] = 0;
        return value;
    }

    private int home(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(keys.length - 1L));
    }

    private int slotOf(long key) {
        int slot = home(key);
        while (values[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldValues = values;
        keys = new long[2 * oldKeys.length];
        values = new int[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldValues[i] != 0) {
                int slot = slotOf(oldKeys[i]);
                keys[slot] = oldKeys[i];
                values[slot] = oldValues[i];
            }
        }
    }
}
