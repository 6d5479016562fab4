package reprise.internal.network;

import java.util.ArrayDeque;
import java.util.Arrays;
import reprise.internal.flow.MaxMinSolver;

/** The simulated clock. It runs actions in order of time, then of scheduling, and solves rates once an instant. */
public final class Agenda {
    /** Times that differ by less than this share differ by rounding alone, and are one instant. */
    private static final double SAME_INSTANT = 1e-13;

    private final MaxMinSolver solver;
    private final ArrayDeque<Runnable> due = new ArrayDeque<>();
    // A binary heap of what is not due yet.
    private double[] timesS = new double[64];
    private long[] sequences = new long[64];
    private Runnable[] actions = new Runnable[64];
    private int size;
    private long scheduled;
    private double nowS;
    private boolean stopped;

    Agenda(MaxMinSolver solver) {
        this.solver = solver;
    }

    public double nowS() {
        return nowS;
    }

    /** Runs an action later in this instant. */
    public void soon(Runnable action) {
        due.addLast(action);
    }

    public void at(double timeS, Runnable action) {
        if (timeS <= nowS) {
            due.addLast(action);
            return;
        }
        if (size == actions.length) {
            timesS = Arrays.copyOf(timesS, 2 * size);
            sequences = Arrays.copyOf(sequences, 2 * size);
            actions = Arrays.copyOf(actions, 2 * size);
        }
        int at = size++;
        while (at > 0 && timesS[(at - 1) >> 1] > timeS) {
            move((at - 1) >> 1, at);
            at = (at - 1) >> 1;
        }
        timesS[at] = timeS;
        sequences[at] = scheduled++;
        actions[at] = action;
    }

    /** Runs until nothing is left to happen, or until {@link #stop}. */
    public void run() {
        stopped = false;
        boolean more = true;
        while (more) {
            more = instant();
        }
    }

    /** Ends {@link #run} after this instant. It can be run again. */
    public void stop() {
        stopped = true;
    }

    private boolean instant() {
        for (Runnable action = due.pollFirst(); action != null; action = due.pollFirst()) {
            action.run();
        }
        solver.solve(nowS);
        double finishS = solver.nextFinishS();
        double nextS = size > 0 && timesS[0] < finishS ? timesS[0] : finishS;
        if (stopped || nextS == Double.POSITIVE_INFINITY) {
            return false;
        }
        if (nextS > nowS) {
            nowS = nextS;
        }
        double horizonS = nowS + nowS * SAME_INSTANT;
        // All flows of the instant leave their links before any successor is routed.
        while (finishS <= horizonS) {
            due.addLast(solver.finishNext());
            finishS = solver.nextFinishS();
        }
        while (size > 0 && timesS[0] <= horizonS) {
            due.addLast(removeFirst());
        }
        return true;
    }

    private Runnable removeFirst() {
        Runnable first = actions[0];
        int last = --size;
        int at = 0;
        for (int child = 1; child < last; child = 2 * at + 1) {
            if (child + 1 < last && before(child + 1, child)) {
                child++;
            }
            if (!before(child, last)) {
                break;
            }
            move(child, at);
            at = child;
        }
        move(last, at);
        return first;
    }

    private boolean before(int a, int b) {
        return timesS[a] < timesS[b] || (timesS[a] == timesS[b] && sequences[a] < sequences[b]);
    }

    private void move(int from, int to) {
        timesS[to] = timesS[from];
        sequences[to] = sequences[from];
        actions[to] = actions[from];
    }
}
