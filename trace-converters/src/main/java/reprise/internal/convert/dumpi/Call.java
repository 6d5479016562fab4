package reprise.internal.convert.dumpi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One record. A reader refills a single instance, so only the fields of the current layout mean anything. */
final class Call {
    private static final int FIELDS = Field.values().length;
    private static final int STATUS_NUMBERS = 3;

    Layout layout = Objects.requireNonNull(Layout.of(0));
    int thread;
    /** Times at entry and return; 0 where the record has none. */
    long wallStartNs;

    long wallEndNs;
    long cpuStartNs;
    long cpuEndNs;

    private final int[] values = new int[FIELDS];
    private final @Nullable IntList[] lists = new IntList[FIELDS];
    private final IntList statuses = new IntList();

    void begin(Layout next) {
        layout = next;
        statuses.clear();
    }

    Function function() {
        return layout.function();
    }

    int get(Field field) {
        return values[field.ordinal()];
    }

    void set(Field field, int value) {
        values[field.ordinal()] = value;
    }

    /** An array argument; the rows of an array of arrays follow one another. */
    IntList list(Field field) {
        IntList list = lists[field.ordinal()];
        if (list == null) {
            list = new IntList();
            lists[field.ordinal()] = list;
        }
        return list;
    }

    void addStatus(int source, int tag, int cancelled) {
        statuses.add(source);
        statuses.add(tag);
        statuses.add(cancelled);
    }

    boolean hasStatus(int index) {
        return index < statuses.size() / STATUS_NUMBERS;
    }

    int statusSource(int index) {
        return statuses.get(index * STATUS_NUMBERS);
    }

    int statusTag(int index) {
        return statuses.get(index * STATUS_NUMBERS + 1);
    }

    boolean statusCancelled(int index) {
        return statuses.get(index * STATUS_NUMBERS + 2) != 0;
    }
}
