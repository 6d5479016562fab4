package reprise.internal.engine.clock;

import java.util.Arrays;

/** Actions that are to run in turn. It holds them as objects, since a check of the type would be a cache miss. */
public final class Actions {
    private static final int MOST_KEPT = 4096;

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
        int next = 0;
        while (next < size) {
            ((Runnable) actions[next++]).run();
            // On an ideal network a whole trace can pass in one instant, so those that have run must not pile up.
            if (next >= MOST_KEPT && next >= size - next) {
                System.arraycopy(actions, next, actions, 0, size - next);
                size -= next;
                next = 0;
            }
        }
        size = 0;
    }
}
