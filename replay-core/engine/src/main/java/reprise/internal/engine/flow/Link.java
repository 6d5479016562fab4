package reprise.internal.engine.flow;

import org.jspecify.annotations.Nullable;

/**
 * A link that flows share. A replay waits mostly for memory, so what the network knows of it lies here too, beside what
 * the solver does.
 *
 * <p>A link is at rest if its load is within its capacity and, should it hold any flow back, also fills it. To test
 * that with one comparison, the load is kept as a deviation: from the capacity for a link that holds flows back, and
 * from zero for one that does not.
 */
public final class Link extends Members {
    static final double UNLIMITED = Double.POSITIVE_INFINITY;

    /** The most that one unit of weight may take here; unlimited while the link holds none back. */
    double level = UNLIMITED;

    private double deviation;

    /** The largest deviation at rest; unlimited while the link is marked, so that it is marked only once. */
    private double allowance;

    /** For {@link Deferrals}: since its watch began, the sum of each change of load times its time. */
    double moment;

    /** Only while its solve may be put off. */
    Deferrals.@Nullable Watch watch;

    public final double capacityBytesPerS;

    // These mean nothing to the solver.
    public final double latencyS;
    public double carriedBytes;
    public final int id;

    /** 1 for a link between routers, else 0. */
    public final int hops;

    public Link(int id, double capacityBytesPerS, double latencyS, int hops) {
        this.id = id;
        this.capacityBytesPerS = capacityBytesPerS;
        this.latencyS = latencyS;
        this.hops = hops;
    }

    /** A bare limit, such as a node's own. */
    public Link(int id, double capacityBytesPerS) {
        this(id, capacityBytesPerS, 0, 0);
    }

    /** Also unmarks it. */
    void set(double newLevel, double load, double slack) {
        level = newLevel;
        deviation = newLevel == UNLIMITED ? load : load - capacityBytesPerS;
        unmark(slack);
    }

    /** Whether it holds flows back, and yet is not full. */
    boolean underfull() {
        return deviation < 0;
    }

    /** Changes its load, and returns true if it must now be marked. */
    boolean shift(double change, double timeS) {
        deviation += change;
        moment += change * timeS;
        return Math.abs(deviation) > allowance;
    }

    void mark() {
        allowance = UNLIMITED;
    }

    boolean marked() {
        return allowance == UNLIMITED;
    }

    /** Until its load is off by more than this share of its capacity. */
    void unmark(double share) {
        allowance = allowance(share);
    }

    boolean within(double share) {
        return Math.abs(deviation) <= allowance(share);
    }

    /** Its load less its capacity. */
    double excess() {
        return deviation - (level == UNLIMITED ? capacityBytesPerS : 0);
    }

    /** For a link whose last flow has gone: forgets its level, and the rounding errors in its load. */
    void empty(double slack) {
        deviation = 0;
        level = UNLIMITED;
        watch = null;
        if (!marked()) {
            unmark(slack);
        }
    }

    private double allowance(double share) {
        return capacityBytesPerS * (level == UNLIMITED ? 1 + share : share);
    }
}
