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
    static final double WIDEST = 8 * TOLERANCE;

    /** The share of its flows' lives for which a link may wait. */
    private static final double LIFE_SHARE = 0.03;

    /** The same where routes follow the traffic: chance then moves a result by more than this does. */
    private static final double ADAPTIVE_LIFE_SHARE = 0.1;

    /** The same where flows come as others go. The load then errs either way, and the long run evens that out. */
    private static final double NOISY_LIFE_SHARE = 0.8;

    /** The same while the link is filling up. Its flows have most of their lives left to make up for an error. */
    private static final double FILLING_LIFE_SHARE = 0.08;

    /** A link is filling up while it is overfull and its flows have lived less than this share. None is near its end. */
    private static final double YOUNG = 0.25;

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

    /** The links that wait or may be about to. Only their numbers count, so those of the rest stay out of the cache. */
    private boolean[] watched = {};

    // Of the flows that were sampled last. The life is the harmonic mean, so that a few long ones do not speak for the
    // short.
    private double lifeS;
    private double youngestS;
    private double oldestS;

    Deferrals(Links links, Flows flows) {
        this.links = links;
        this.flows = flows;
        makeRoom();
    }

    /** For all links that there are. */
    void makeRoom() {
        if (numbers.length < STRIDE * links.count()) {
            numbers = Arrays.copyOf(numbers, STRIDE * (links.count() + links.count() / 2));
            watched = Arrays.copyOf(watched, numbers.length / STRIDE);
        }
    }

    void shifted(int link, double change, double timeS) {
        if (watched[link]) {
            numbers[STRIDE * link + MOMENT] += change * timeS;
        }
    }

    /** For a link that a change has just marked. */
    void disturbed(int link, double timeS) {
        if (!waits(link) && links.members.count(link) >= SAMPLE) {
            watched[link] = true;
            numbers[STRIDE * link + MOMENT] = links.excess(link) * timeS;
            numbers[STRIDE * link + SINCE] = timeS;
        }
    }

    boolean waits(int link) {
        return watched[link] && numbers[STRIDE * link + DUE] > 0;
    }

    /**
     * Unmarks a link that may wait, or go on waiting, and returns whether it may.
     *
     * @param adaptive whether routes follow the traffic
     * @param backlog whether each flow that ends can be expected to have a successor
     */
    boolean putOff(int link, double nowS, boolean adaptive, boolean backlog) {
        int count = links.members.count(link);
        if (count < SAMPLE || !watched[link]) {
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
            sample(link, nowS);
            // Of flows that began together, those that end now have lived no longer than the rest have so far.
            double boundedLifeS = Math.min(lifeS, 2 * oldestS);
            if (backlog && 2 * youngestS < oldestS) {
                share = WIDEST;
                waitS = NOISY_LIFE_SHARE * boundedLifeS;
            } else if (count >= CROWD && links.excess(link) > 0 && oldestS < YOUNG * lifeS) {
                share = WIDEST;
                waitS = FILLING_LIFE_SHARE * lifeS;
            } else {
                share = TOLERANCE;
                waitS = (adaptive ? ADAPTIVE_LIFE_SHARE : LIFE_SHARE) * boundedLifeS;
            }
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
            if (!waits) {
                // A change that was dated back may have used up the wait. Links that passed such changes
                // to and fro would be solved many times in one instant.
                dueS = Math.max(dueS, nowS + waitS / 2);
            }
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
        if (!watched[link]) {
            return 0;
        }
        cancel(link);
        double lagS = nowS - numbers[STRIDE * link + MOMENT] / links.excess(link);
        return lagS > 0 ? Math.min(lagS, 2 * Math.max(0, nowS - numbers[STRIDE * link + SINCE])) : 0;
    }

    void cancel(int link) {
        if (watched[link]) {
            watched[link] = false;
            numbers[STRIDE * link + DUE] = 0;
        }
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

    private void sample(int link, double nowS) {
        double endsPerS = 0;
        youngestS = Double.POSITIVE_INFINITY;
        oldestS = 0;
        for (int i = 0; i < SAMPLE; i++) {
            int flow = flows.whole(links.members.sample(link, (double) i / SAMPLE, flows));
            double ageS = nowS - flows.startS(flow);
            double leftS = flows.remainingBytes(flow, nowS) / flows.rate(flow);
            youngestS = ageS < youngestS ? ageS : youngestS;
            oldestS = ageS > oldestS ? ageS : oldestS;
            endsPerS += 1 / (leftS > 0 ? ageS + leftS : ageS);
        }
        lifeS = SAMPLE / endsPerS;
    }
}
