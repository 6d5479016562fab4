package reprise.internal.engine.flow;

import java.util.Objects;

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

    /**
     * The same where flows come as others go. The load then errs either way, and the long run evens that out. If it were
     * much longer, many flows would gain by an overload and be gone before the solve that makes up for it.
     */
    private static final double NOISY_LIFE_SHARE = 0.25;

    /** The same while the link is filling up. Its flows have most of their lives left to make up for an error. */
    private static final double FILLING_LIFE_SHARE = 0.08;

    /** A link is filling up while it is overfull and its flows have lived less than this share. None is near its end. */
    private static final double YOUNG = 0.25;

    /** So many of a link's flows stand for all. A link with fewer is solved at once, which costs less than waiting. */
    private static final int SAMPLE = 8;

    /** Only a link with so many flows may go beyond the tolerance: among fewer, one end is too large a step. */
    private static final int CROWD = 32;

    /** What is kept of a link that waits, or may be about to. */
    static final class Watch {
        /** When it was last at rest. */
        private final double sinceS;

        /** When it must be solved; 0 unless it waits. */
        private double dueS;

        /** The share of its capacity by which it may be off until then. */
        private double share;

        private Watch(double timeS) {
            sinceS = timeS;
        }

        boolean waits() {
            return dueS > 0;
        }

        /** How far back the rates that its link now gets are to be dated. */
        double lagS(Link link, double nowS) {
            double lagS = nowS - link.moment / link.excess();
            return lagS > 0 ? Math.min(lagS, 2 * Math.max(0, nowS - sinceS)) : 0;
        }
    }

    /** For how long a link may be off by what share of its capacity. */
    private record Leave(double share, double waitS) {}

    private final LinkHeap deadlines = new LinkHeap();

    /** For a link that a change has just marked. */
    static void disturbed(Link link, double timeS) {
        if ((link.watch == null || !link.watch.waits()) && link.count >= SAMPLE) {
            link.watch = new Watch(timeS);
            link.moment = link.excess() * timeS;
        }
    }

    /**
     * The share of a link's level that a new flow may take. It may be over before the link is solved, so it must not gain
     * by the overload that it is part of.
     */
    static double entryShare(Link link, double addedLoad) {
        double overload = (link.excess() + addedLoad) / link.capacityBytesPerS;
        return overload > 0 && overload <= WIDEST ? 1 / (1 + overload) : 1;
    }

    /**
     * Unmarks a link that may wait, or go on waiting, and returns whether it may.
     *
     * @param adaptive whether routes follow the traffic
     * @param backlog whether each flow that ends can be expected to have a successor
     */
    boolean putOff(Link link, Watch watch, double nowS, boolean adaptive, boolean backlog) {
        boolean waits = watch.waits();
        if (link.count < SAMPLE || !link.within(WIDEST) || (waits ? watch.dueS <= nowS : link.within(SLACK))) {
            return false;
        }
        Leave leave = waits ? new Leave(watch.share, watch.dueS - watch.sinceS) : leave(link, nowS, adaptive, backlog);
        double share = leave.share();
        double waitS = leave.waitS();
        while (!link.within(share)) {
            if (link.count < CROWD) {
                return false;
            }
            share *= 2;
            waitS /= 2;
        }
        if (!waits || share != watch.share) {
            // A change that was dated back may have used up the wait. Links that passed such changes to and fro
            // would be solved many times in one instant.
            double dueS = Math.max(watch.sinceS + waitS, waits ? 0 : nowS + waitS / 2);
            if (dueS <= nowS) {
                return false;
            }
            watch.dueS = dueS;
            watch.share = share;
            deadlines.add(link, dueS);
        }
        link.unmark(share);
        return true;
    }

    /** Infinite if no link waits. */
    double firstDueS() {
        while (!deadlines.isEmpty()) {
            Watch watch = deadlines.first().watch;
            if (watch != null && watch.dueS == deadlines.firstKey()) {
                return watch.dueS;
            }
            deadlines.removeFirst();
        }
        return Double.POSITIVE_INFINITY;
    }

    /** The link that {@link #firstDueS} spoke of. It cannot be put off again. */
    Link removeFirst() {
        Link link = deadlines.removeFirst();
        Objects.requireNonNull(link.watch).dueS = Double.MIN_VALUE;
        return link;
    }

    /** By a sample of the link's flows. */
    private static Leave leave(Link link, double nowS, boolean adaptive, boolean backlog) {
        double endsPerS = 0;
        double youngestS = Double.POSITIVE_INFINITY;
        double oldestS = 0;
        for (int i = 0; i < SAMPLE; i++) {
            Flow flow = link.sample((double) i / SAMPLE).whole;
            double ageS = nowS - flow.startS;
            double leftS = flow.remaining(nowS) / flow.rate;
            youngestS = Math.min(youngestS, ageS);
            oldestS = Math.max(oldestS, ageS);
            endsPerS += 1 / (leftS > 0 ? ageS + leftS : ageS);
        }
        // The harmonic mean, so that a few long lives do not speak for the short.
        double lifeS = SAMPLE / endsPerS;
        boolean young = link.count >= CROWD && oldestS < YOUNG * lifeS;
        // Of flows that began together, those that end now have lived no longer than the rest have so far.
        double boundedLifeS = Math.min(lifeS, (young && !backlog ? 6 : 2) * oldestS);
        if (backlog && 2 * youngestS < oldestS) {
            return new Leave(WIDEST, NOISY_LIFE_SHARE * boundedLifeS);
        }
        if (young && link.excess() > 0) {
            return new Leave(WIDEST, FILLING_LIFE_SHARE * lifeS);
        }
        return new Leave(TOLERANCE, (adaptive ? ADAPTIVE_LIFE_SHARE : LIFE_SHARE) * boundedLifeS);
    }
}
