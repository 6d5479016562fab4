package reprise.internal.engine.clock;

import java.util.Arrays;

/** The simulated clock. It runs actions in order of time, and between instants lets its activities catch up. */
public final class Agenda {
    /** Times that differ by less than this share differ by rounding alone, and are one instant. */
    public static final double SAME_INSTANT = 1e-13;

    private static final int INSTANTS_A_STRETCH = 1 << 14;

    private final Actions due = new Actions();

    private final Timers timers = new Timers();
    /** Apart from the rest, so that these short and frequent waits do not sift past every rank's computing. */
    private final Timers latencies = new Timers();

    private Activity[] activities = {};
    private double nowS;
    private boolean stopped;

    public void attach(Activity activity) {
        activities = Arrays.copyOf(activities, activities.length + 1);
        activities[activities.length - 1] = activity;
    }

    public double nowS() {
        return nowS;
    }

    /** Runs an action later in this instant. */
    public void soon(Runnable action) {
        due.add(action);
    }

    public void at(double timeS, Runnable action) {
        schedule(timers, timeS, action);
    }

    /** The same as {@link #at}, for the short waits of messages. */
    public void afterLatency(double timeS, Runnable action) {
        schedule(latencies, timeS, action);
    }

    /** Runs until nothing is left to happen, or until {@link #stop}. */
    public void run() {
        stopped = false;
        boolean more = true;
        while (more) {
            more = runStretch();
        }
    }

    /** Ends {@link #run} after this instant. It can be run again. */
    public void stop() {
        stopped = true;
    }

    /**
     * Returns whether more is to come. A replay must not stay in one call of a method. If another replay beside it makes the
     * JVM discard that method's compiled code, Java 17 leaves it there for good, calling interpreted code at a quarter of
     * the speed.
     */
    private boolean runStretch() {
        for (int instant = 0; instant < INSTANTS_A_STRETCH; instant++) {
            due.runAll();
            if (!nextInstant()) {
                return false;
            }
        }
        return true;
    }

    private void schedule(Timers among, double timeS, Runnable action) {
        if (timeS <= nowS) {
            due.add(action);
        } else {
            among.add(timeS, action);
        }
    }

    private boolean nextInstant() {
        double nextS = Math.min(timers.firstS(), latencies.firstS());
        for (Activity activity : activities) {
            nextS = Math.min(nextS, activity.nextEventS(nowS, nextS));
        }
        if (stopped || nextS == Double.POSITIVE_INFINITY) {
            return false;
        }
        if (nextS > nowS) {
            nowS = nextS;
        }
        double horizonS = nowS + nowS * SAME_INSTANT;
        // All flows of the instant leave their links before any successor is routed.
        for (Activity activity : activities) {
            activity.advanceTo(horizonS, due);
        }
        latencies.takeDue(horizonS, due);
        timers.takeDue(horizonS, due);
        return true;
    }
}
