package reprise.internal.convert.dumpi;

import java.util.Arrays;
import reprise.internal.base.InputException;

/** An array argument. One instance is refilled for record after record. */
final class IntList {
    static final int MAX_SIZE = 1 << 23;

    private static final int[] EMPTY = new int[0];

    private int[] values = EMPTY;
    private int size;

    void add(int value) {
        if (size == values.length) {
            if (size == MAX_SIZE) {
                throw new InputException("an array has more than " + MAX_SIZE + " numbers");
            }
            values = Arrays.copyOf(values, Math.max(16, 2 * size));
        }
        values[size++] = value;
    }

    int get(int index) {
        if (index < 0 || index >= size) {
            throw new InputException("entry " + index + " is needed of an array that has " + size);
        }
        return values[index];
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
