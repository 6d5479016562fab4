package reprise.internal.engine.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Keeps the causes of one job's replay as it runs, charges waiting to them, and gives the critical path at the end.
 *
 * <p>The ways back from all ranks form a tree. Now and then each of its unbranched runs is folded into one stretch that
 * holds sums by rank and site, so memory goes by the ranks and not by the length of the trace. The totals stay exact; a
 * run that has met very many ranks names only those that spent most on it.
 */
final class Causes {
    /** Waiting is traced back over at most this many stretches. */
    private static final int MOST_STEPS_BACK = 12;

    /** A folded run takes as much memory as about so many stretches. */
    private static final int LEAST_FOLDED = 12;

    /**
     * Between two foldings, a rank may add so many stretches while all together take under 50 MB. Most are soon on no rank's
     * way, and folding them would be a waste.
     */
    private static final long UNFOLDED = 512;

    private static final int MOST_SHARED_ENTRIES = 1024;
    private static final int MOST_RANKS_SHOWN = 100;

    final Cause start;
    final double[] causedWaitS;

    private final Rank[] ranks;
    private final long foldEvery;
    private long untilFold;
    private int folds;

    Causes(Rank[] ranks, CallTally.Row anySite, double startS) {
        this.ranks = ranks;
        start = new Cause(null, 0, anySite, startS, 0, 0);
        causedWaitS = new double[ranks.length];
        foldEvery = Math.max(Math.max(1 << 16, 8L * ranks.length), Math.min(1 << 20, UNFOLDED * ranks.length));
        untilFold = foldEvery;
    }

    /** Ends a stretch of a rank's own: computing that it is about to do, or a call that it leaves. */
    void add(Rank rank, CallTally.Row site, double endS, double computeS) {
        rank.cause = new Cause(rank.cause, rank.index, site, endS, computeS, rank.messagesSinceCause);
        rank.messagesSinceCause = 0;
        if (--untilFold == 0) {
            untilFold = foldEvery;
            fold();
        }
    }

    void leave(Rank rank, CallTally.Row call, double entryS, double exitS, double waitS) {
        if (waitS > 0) {
            charge(Objects.requireNonNull(rank.lateCause), entryS, waitS);
        }
        if (exitS > Objects.requireNonNull(rank.cause).endS) {
            add(rank, call, exitS, 0);
        }
    }

    /**
     * Charges a call's waiting to what went on meanwhile on the way to its end. If the rank that it waited for was itself held
     * up, that reaches back to the one that held it up.
     */
    private void charge(Cause latest, double entryS, double waitS) {
        double leftS = waitS;
        Cause cause = latest;
        for (int step = 0; ; step++) {
            Cause before = cause.before;
            boolean last = before == null || before.before == null || before.endS <= entryS || step == MOST_STEPS_BACK;
            double chargedS = last || before == null ? leftS : Math.min(leftS, cause.endS - before.endS);
            causedWaitS[cause.rank] += chargedS;
            cause.site.causedWaitS += chargedS;
            leftS -= chargedS;
            if (before == null || leftS <= 0) {
                return;
            }
            cause = before;
        }
    }

    private void fold() {
        int visit = ++folds;
        List<Cause> forks = markForks(visit);
        int mostOwnEntries = Math.max(8, Math.min(MOST_SHARED_ENTRIES, (1 << 20) / ranks.length));
        forks.forEach(fork -> fold(fork, -visit, MOST_SHARED_ENTRIES));
        for (Rank rank : ranks) {
            if (rank.cause != null && rank.cause.visit > 0) {
                fold(rank.cause, -visit, mostOwnEntries);
            }
        }
    }

    /** Goes back from all ranks in step, since the cache misses of one way come one after another. */
    private List<Cause> markForks(int visit) {
        List<Cause> forks = new ArrayList<>();
        var ways = new Cause[ranks.length];
        Arrays.setAll(ways, rank -> Objects.requireNonNull(ranks[rank].cause));
        for (int open = ways.length; open > 0; ) {
            int goingOn = 0;
            for (int way = 0; way < open; way++) {
                Cause cause = ways[way];
                if (cause.visit == visit) {
                    cause.visit = -visit;
                    forks.add(cause);
                } else if (cause.visit != -visit) {
                    cause.visit = visit;
                    if (cause.before != null) {
                        ways[goingOn++] = cause.before;
                    }
                }
            }
            open = goingOn;
        }
        return forks;
    }

    /** Folds the run from a stretch back to the next one that has a mark, or to the start, if that makes it smaller. */
    private static void fold(Cause newest, int mark, int mostEntries) {
        Cause end = newest.before;
        if (end == null) {
            return;
        }

        int stretches = 1;
        for (; end.before != null && end.visit != mark; end = end.before) {
            stretches++;
        }
        if (stretches <= LEAST_FOLDED) {
            return;
        }
        Map<Long, Cause.Share> shares = new LinkedHashMap<>();
        List<CriticalPath.Waypoint> waypoints = new ArrayList<>();
        for (Cause cause = newest; cause != end; cause = Objects.requireNonNull(cause.before)) {
            add(cause, shares, waypoints);
        }
        newest.folded = new Cause.Folded(fewest(shares.values(), mostEntries), thinned(waypoints, mostEntries / 2));
        newest.before = end;
    }

    /** Waypoints go from the latest back. */
    private static void add(Cause cause, Map<Long, Cause.Share> shares, List<CriticalPath.Waypoint> waypoints) {
        Cause.Folded folded = cause.folded;
        if (folded != null) {
            for (Cause.Share part : folded.shares()) {
                add(shares, part.rank, part.site, part.computeS, part.networkS, part.messages);
            }
            waypoints.addAll(folded.waypoints());
        } else {
            double networkS = cause.endS - Objects.requireNonNull(cause.before).endS - cause.computeS;
            add(shares, cause.rank, cause.site, cause.computeS, networkS, cause.messages);
            if (waypoints.isEmpty() || waypoints.get(waypoints.size() - 1).rank() != cause.rank) {
                waypoints.add(new CriticalPath.Waypoint(cause.endS, cause.rank));
            }
        }
    }

    private static void add(
            Map<Long, Cause.Share> shares,
            int rank,
            CallTally.Row site,
            double computeS,
            double networkS,
            long messages) {
        Long key = ((long) rank << 32) + 31L * site.index;
        Cause.Share share = shares.get(key);
        if (share == null) {
            share = new Cause.Share(rank, site);
            shares.put(key, share);
        }
        share.computeS += computeS;
        share.networkS += networkS;
        share.messages += messages;
    }

    private static List<Cause.Share> fewest(Collection<Cause.Share> all, int most) {
        List<Cause.Share> sorted = new ArrayList<>(all);
        if (sorted.size() <= most) {
            return sorted;
        }
        sorted.sort(Comparator.comparingDouble(share -> -share.computeS - share.networkS));
        Map<Long, Cause.Share> kept = new LinkedHashMap<>();
        for (int i = 0; i < sorted.size(); i++) {
            Cause.Share share = sorted.get(i);
            add(
                    kept,
                    i < most / 2 ? share.rank : CriticalPath.OTHERS,
                    share.site,
                    share.computeS,
                    share.networkS,
                    share.messages);
        }
        return new ArrayList<>(kept.values());
    }

    /** Evenly in time, so that what was thinned before is not thinned again and again. */
    private static List<CriticalPath.Waypoint> thinned(List<CriticalPath.Waypoint> all, int most) {
        if (all.size() <= most) {
            return all;
        }
        double stepS = (all.get(0).endS() - all.get(all.size() - 1).endS()) / most;
        List<CriticalPath.Waypoint> kept = new ArrayList<>();
        for (CriticalPath.Waypoint waypoint : all) {
            if (kept.isEmpty() || kept.get(kept.size() - 1).endS() - waypoint.endS() > stepS) {
                kept.add(waypoint);
            }
        }
        return kept;
    }

    /** Of the rank that ends last. It also gives each site its part. */
    CriticalPath path(Rank last) {
        Map<Long, Cause.Share> shares = new LinkedHashMap<>();
        List<CriticalPath.Waypoint> waypoints = new ArrayList<>();
        for (Cause cause = last.cause; cause != null && cause.before != null; cause = cause.before) {
            add(cause, shares, waypoints);
        }
        Map<Integer, CriticalPath.OnRank> byRank = new TreeMap<>();
        var all = new CriticalPath.OnRank(CriticalPath.OTHERS, 0, 0, 0);
        for (Cause.Share share : shares.values()) {
            var own = new CriticalPath.OnRank(share.rank, share.computeS, Math.max(0, share.networkS), share.messages);
            share.site.pathComputeS += own.computeS();
            share.site.pathNetworkS += own.networkS();
            share.site.pathMessages += own.messages();
            all = all.plus(own);
            if (share.rank != CriticalPath.OTHERS) {
                CriticalPath.OnRank sum = byRank.get(share.rank);
                byRank.put(share.rank, sum == null ? own : sum.plus(own));
            }
        }
        List<CriticalPath.OnRank> most = new ArrayList<>(byRank.values());
        most.sort(CriticalPath.OnRank.LONGEST_FIRST);
        List<CriticalPath.Waypoint> course = new ArrayList<>(thinned(waypoints, MOST_SHARED_ENTRIES / 2));
        Collections.reverse(course);
        return new CriticalPath(
                all.messages(),
                all.computeS(),
                all.networkS(),
                List.copyOf(most.subList(0, Math.min(most.size(), MOST_RANKS_SHOWN))),
                course);
    }
}
