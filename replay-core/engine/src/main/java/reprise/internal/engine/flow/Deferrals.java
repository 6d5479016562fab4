package reprise.internal.engine.flow;

import java.util.Arrays;

/**
 * Links whose solve is put off, so that one solve serves many starts and ends. A link may wait while its load is within
 * a tolerance of its capacity, and for no longer than a share of its flows' lives. Where it may go further off, as
 * in a burst of starts, the wait is cut in proportion.
 *
 * <p>Waiting alone would cost half the tolerance in throughput. So each link also keeps the mean time at which its
 * excess load arose, and the rates that its solve finds are dated back to then. The link has then carried the bytes that
 * it should have, and what is left of the error is of second order: the tolerance times the share.
 */
final class Deferrals {
    // Shares of its capacity by which a link's load may be off: for good, for a while, and briefly.
    static final double SLACK = 0.0005;
    private static final double TOLERANCE = 0.05;
    static final double WIDEST = 4 * TOLERANCE;

    /** The share of its flows' lives for which a link may wait. */
    private static final double LIFE_SHARE = 0.1;
    /** The same where flows come as others go. The load then errs either way, and the long run evens that out. */
    private static final double NOISY_LIFE_SHARE = 0.4;
    /** So many of a link's flows stand for all. A link with fewer is solved at once, which costs less than waiting. */
    private static final int SAMPLE = 8;

    /** Only a link with so many flows may go beyond the tolerance: among fewer, one end is too large a step. */
    private static final int CROWD = 32;

    private static final int STRIDE = 4;
    /** The sum of each change of load times its time. */
    private static final int MOMENT = 0;
    /** When it was last at rest. */
    private static final int SINCE = 1;
    /** When it must be solved; 0 unless it waits. */
    private static final int DUE = 2;
    /** The share of its capacity by which it may be off until then. */
    private static final int SHARE = 3;

    private final Links links;
    private final Flows flows;
    private final LinkHeap deadlines = new LinkHeap();
    private double[] numbers = {};

    Deferrals(Links links, Flows flows) {
        this.links = links;
        this.flows = flows;
        makeRoom();
    }

    /** For all links that there are. */
    void makeRoom() {
        if (numbers.length < STRIDE * links.count()) {
            numbers = Arrays.copyOf(numbers, STRIDE * (links.count() + links.count() / 2));
        }
    }

    void shifted(int link, double change, double timeS) {
        numbers[STRIDE * link + MOMENT] += change * timeS;
    }

    /** For a link that a change has just marked. */
    void disturbed(int link, double timeS) {
        if (!waits(link)) {
            numbers[STRIDE * link + MOMENT] = links.excess(link) * timeS;
            numbers[STRIDE * link + SINCE] = timeS;
        }
    }

    boolean waits(int link) {
        return numbers[STRIDE * link + DUE] > 0;
    }

    /**
     * Unmarks a link that may wait, or go on waiting, and returns whether it may.
     *
     * @param backlog whether each flow that ends can be expected to have a successor
     */
    boolean putOff(int link, double nowS, boolean backlog) {
        int count = links.flowCount(link);
        if (count < SAMPLE) {
            return false;
        }
        int at = STRIDE * link;
        boolean waits = waits(link);
        if (!links.within(link, WIDEST) || (waits ? numbers[at + DUE] <= nowS : links.atRest(link))) {
            return false;
        }
        double share = numbers[at + SHARE];
        double waitS = numbers[at + DUE] - numbers[at + SINCE];
        if (!waits) {
            boolean noise = backlog && turnsOver(link, nowS);
            share = noise ? WIDEST : TOLERANCE;
            waitS = (noise ? NOISY_LIFE_SHARE : LIFE_SHARE) * lifeS(link, nowS);
        }
        while (!links.within(link, share)) {
            if (count < CROWD) {
                return false;
            }
            share *= 2;
            waitS /= 2;
        }
        if (!waits || share != numbers[at + SHARE]) {
            double dueS = numbers[at + SINCE] + waitS;
            if (dueS <= nowS) {
                return false;
            }
            numbers[at + DUE] = dueS;
            numbers[at + SHARE] = share;
            deadlines.add(link, dueS);
        }
        links.unmark(link, share);
        return true;
    }

    /** Ends a link's wait, and returns how far back the rates that it now gets are to be dated. */
    double lagS(int link, double nowS) {
        cancel(link);
        double lagS = nowS - numbers[STRIDE * link + MOMENT] / links.excess(link);
        return lagS > 0 ? Math.min(lagS, 2 * Math.max(0, nowS - numbers[STRIDE * link + SINCE])) : 0;
    }

    void cancel(int link) {
        numbers[STRIDE * link + DUE] = 0;
    }

    /**
     * The share of a link's level that a new flow may take. It may be over before the link is solved, so it must not gain
     * by the overload that it is part of.
     */
    double entryShare(int link, double addedLoad) {
        double overload = (links.excess(link) + addedLoad) / links.capacity(link);
        return overload > 0 && overload <= WIDEST ? 1 / (1 + overload) : 1;
    }

    /** Infinite if no link waits. */
    double firstDueS() {
        while (!deadlines.isEmpty() && numbers[STRIDE * deadlines.first() + DUE] != deadlines.firstKey()) {
            deadlines.removeFirst();
        }
        return deadlines.isEmpty() ? Double.POSITIVE_INFINITY : deadlines.firstKey();
    }

    /** The link that {@link #firstDueS} spoke of. It cannot be put off again. */
    int removeFirst() {
        int link = deadlines.removeFirst();
        numbers[STRIDE * link + DUE] = Double.MIN_VALUE;
        return link;
    }

    /**
     * The harmonic mean, so that a few very long flows do not speak for the short ones. Of flows that began together, those
     * that end now have lived no longer than the rest have so far, so it is also held to a multiple of the greatest age.
     */
    private double lifeS(int link, double nowS) {
        double endsPerS = 0;
        double oldestS = 0;
        for (int i = 0; i < SAMPLE; i++) {
            int flow = flows.whole(sampled(link, i));
            double ageS = nowS - flows.startS(flow);
            oldestS = Math.max(oldestS, ageS);
            endsPerS += 1 / (ageS + Math.max(0, flows.remainingBytes(flow, nowS)) / flows.rate(flow));
        }
        return Math.min(SAMPLE / endsPerS, 2 * oldestS);
    }

    /** Whether its flows are of mixed ages. */
    private boolean turnsOver(int link, double nowS) {
        double youngestS = Double.POSITIVE_INFINITY;
        double oldestS = 0;
        for (int i = 0; i < SAMPLE; i++) {
            double ageS = nowS - flows.startS(sampled(link, i));
            youngestS = ageS < youngestS ? ageS : youngestS;
            oldestS = ageS > oldestS ? ageS : oldestS;
        }
        return 2 * youngestS < oldestS;
    }

    private int sampled(int link, int index) {
        return links.members(link)[Links.FIRST_MEMBER + (int) ((long) index * links.flowCount(link) / SAMPLE)];
    }
}
