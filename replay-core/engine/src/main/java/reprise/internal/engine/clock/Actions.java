package reprise.internal.engine.clock;

import java.util.Arrays;

/** Actions that are to run in turn. It holds them as objects, since a check of the type would be a cache miss. */
public final class Actions {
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
            ((Runnable) actions[next]).run();
        }
        size = 0;
    }
}
