package reprise.internal.engine.clock;

import java.util.Arrays;

/** Actions that are to run in turn. Unlike a queue of the library's, it touches none before it has to. */
public final class Actions {
    /** What so many actions need is not in the cache. */
    private static final int MANY = 4096;

    private static final int FETCHED_TOGETHER = 32;

    /** An action that can bring what it will need into the cache. */
    public interface Fetching {
        /** Reads it, and returns anything that depends on the reads. */
        long fetch();
    }

    /** Keeps the compiler from dropping the reads. */
    long fetched;

    private Object[] actions = new Object[4];
    private int size;

    public void add(Runnable action) {
        if (size == actions.length) {
            actions = Arrays.copyOf(actions, 2 * size);
        }
        actions[size++] = action;
    }

    void addAll(Actions others) {
        if (size + others.size > actions.length) {
            actions = Arrays.copyOf(actions, 2 * (size + others.size));
        }
        System.arraycopy(others.actions, 0, actions, size, others.size);
        size += others.size;
    }

    /** Those that they add included. */
    public void runAll() {
        for (int next = 0; next < size; next++) {
            if (next % FETCHED_TOGETHER == 0 && size - next >= MANY) {
                fetch(next);
            }
            ((Runnable) actions[next]).run();
        }
        size = 0;
    }

    /** In such short loops the misses overlap, where running the actions would wait for each in turn. */
    private void fetch(int from) {
        for (int i = from + FETCHED_TOGETHER; i < from + 2 * FETCHED_TOGETHER; i++) {
            fetched += actions[i].getClass() == Object.class ? 1 : 0;
        }
        for (int i = from; i < from + FETCHED_TOGETHER; i++) {
            fetched += actions[i] instanceof Fetching action ? action.fetch() : 0;
        }
    }
}
