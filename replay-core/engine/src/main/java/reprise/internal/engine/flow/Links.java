package reprise.internal.engine.flow;

import java.util.Arrays;

/**
 * The solver's links, by dense id. A replay waits mostly for memory, so a link's numbers lie side by side in one array.
 *
 * <p>A link is at rest if its load is within its capacity and, should it hold any flow back, also fills it. To test
 * that with one comparison, the load is kept as a deviation: from the capacity for a link that holds flows back, and
 * from zero for one that does not.
 */
final class Links {
    static final double UNLIMITED = Double.POSITIVE_INFINITY;
    private static final int STRIDE = 4;
    private static final int CAPACITY = 0;
    private static final int LEVEL = 1;
    private static final int DEVIATION = 2;
    /** The largest deviation at rest; unlimited while the link is marked, so that it is marked only once. */
    private static final int ALLOWANCE = 3;

    final Members members = new Members();

    /** The share of its capacity by which the load of a link at rest may be off. */
    private double slack = 1e-11;

    private double[] numbers = new double[64 * STRIDE];

    private int count;

    /** At first it allows for rounding alone. */
    void widenSlack(double share) {
        slack = Math.max(slack, share);
    }

    int add(double bytesPerS) {
        if (STRIDE * count == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * numbers.length);
            members.makeRoom(2 * count);
        }
        numbers[STRIDE * count + CAPACITY] = bytesPerS;

        set(count, UNLIMITED, 0);
        return count++;
    }

    int count() {
        return count;
    }

    double capacity(int link) {
        return numbers[STRIDE * link + CAPACITY];
    }

    /** The most that one unit of weight may take here; unlimited while the link holds none back. */
    double level(int link) {
        return numbers[STRIDE * link + LEVEL];
    }

    void setLevel(int link, double level) {
        numbers[STRIDE * link + LEVEL] = level;
    }

    /** Also unmarks it. */
    void set(int link, double level, double load) {
        setLevel(link, level);
        numbers[STRIDE * link + DEVIATION] = level == UNLIMITED ? load : load - capacity(link);
        unmark(link);
    }

    /** Whether it holds flows back, and yet is not full. */
    boolean underfull(int link) {
        return numbers[STRIDE * link + DEVIATION] < 0;
    }

    /** Changes its load, and returns true if it must now be marked. */
    boolean shift(int link, double change) {
        int at = STRIDE * link + DEVIATION;
        return Math.abs(numbers[at] += change) > numbers[at + ALLOWANCE - DEVIATION];
    }

    void mark(int link) {
        numbers[STRIDE * link + ALLOWANCE] = UNLIMITED;
    }

    boolean marked(int link) {
        return numbers[STRIDE * link + ALLOWANCE] == UNLIMITED;
    }

    void unmark(int link) {
        unmark(link, slack);
    }

    /** Until its load is off by more than this share of its capacity. */
    void unmark(int link, double share) {
        numbers[STRIDE * link + ALLOWANCE] = allowance(link, share);
    }

    boolean atRest(int link) {
        return within(link, slack);
    }

    boolean within(int link, double share) {
        return Math.abs(numbers[STRIDE * link + DEVIATION]) <= allowance(link, share);
    }

    /** Its load less its capacity. */
    double excess(int link) {
        return numbers[STRIDE * link + DEVIATION] - (level(link) == UNLIMITED ? capacity(link) : 0);
    }

    /** For a link whose last flow has gone: forgets its level, and the rounding errors in its load. */
    void empty(int link) {
        numbers[STRIDE * link + DEVIATION] = 0;
        setLevel(link, UNLIMITED);
        if (!marked(link)) {
            unmark(link);
        }
    }

    private double allowance(int link, double share) {
        return capacity(link) * (level(link) == UNLIMITED ? 1 + share : share);
    }
}
