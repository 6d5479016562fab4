package reprise.internal.engine.flow;

import static reprise.internal.engine.flow.Link.UNLIMITED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.clock.Actions;
import reprise.internal.engine.clock.Activity;

/**
 * Keeps the rates of a changing set of flows max-min fair, touching only what a change reaches. Rates are in bytes a
 * second.
 *
 * <p>A flow has one or more equal strands. Each counts as a flow of its own in the sharing, and rates and sizes are
 * those of one strand. A strand has a weight, and on a full link gets a rate in proportion to it.
 *
 * <p>Flows may take their bytes from one <i>pool</i>, and then end together when that is empty.
 *
 * <p>Each link has a level, and a flow runs at the lowest level on its way, or at its own limit. A link is <i>at
 * rest</i> if it is full, or if it has room and its level is unlimited. When all links are at rest, every flow either
 * has its limit or is among the fastest on a full link, which is the definition of max-min fairness.
 *
 * <p>A flow that starts, ends or changes rate marks those of its links that it leaves not at rest. Marked links are
 * solved one by one, lowest level first: the new level is the one that fills the link, given each flow's limit
 * elsewhere. That changes some rates, which may mark further links. Low levels decide high ones and not the reverse, so
 * the change dies out upwards. Finish times are updated once, when all is at rest.
 *
 * <p>Where many flows share links, each end moves all their rates, and the work grows with the square of the flows. A
 * tolerance stops small changes from spreading; {@link #AS_NEEDED} turns to {@link Deferrals}, which errs far less.
 */
public final class MaxMinSolver implements Activity {
    /** The weight of a whole message. A power of two, so that dividing by it rounds nothing. */
    public static final int FULL_WEIGHT = 256;

    /** As a tolerance: exact, until the {@link ExactBudget} is spent. */
    public static final double AS_NEEDED = Double.NaN;

    /** Link solves for each active flow after which an incremental solve is given up for a full one. */
    private static final int PATIENCE = 200;
    /** A new flow has room for the longest way so far, up to this. */
    private static final int USUAL_HOPS = 16;

    private final double tolerance;
    private final int patience;
    private final ExactBudget budget;
    private final FinishHeap finishes = new FinishHeap();
    private final Ending ending = new Ending();
    private final LinkHeap marked = new LinkHeap();
    private final Levelling levelling = new Levelling();

    /** The share of its capacity by which the load of a link at rest may be off. At the least it allows for rounding. */
    private double slack;

    /** The pools and plain flows whose rates have changed since the last solve. */
    private Flow[] changed = new Flow[64];

    private int changedCount;

    /** The one that was released last, and so is likeliest to be in the cache. */
    private @Nullable Flow spare;

    private double startedBytes;
    private double clockS;

    private long backlog;
    private boolean adaptive;
    private int active;
    private int started;
    private int longestWay;
    /** None until {@link #AS_NEEDED} gives up being exact. */
    private @Nullable Deferrals deferrals;

    /** @param tolerance the share of its capacity by which a link's load may be off, or {@link #AS_NEEDED} */
    public MaxMinSolver(double tolerance) {
        this(tolerance, PATIENCE, ExactBudget.FREE_VISITS);
    }

    MaxMinSolver(double tolerance, int patience, long freeVisits) {
        this.patience = patience;
        budget = new ExactBudget(Double.isNaN(tolerance) ? freeVisits : Long.MAX_VALUE / 2);
        this.tolerance = tolerance > 0 ? tolerance : 0;
        slack = Math.max(1e-11, this.tolerance);
    }

    /** The tolerance that it has come to use; 0 if all has been exact. */
    public double tolerance() {
        return defers() ? Deferrals.WIDEST : tolerance;
    }

    /** Whether {@link #AS_NEEDED} has given up being exact. */
    public boolean defers() {
        return deferrals != null;
    }

    /** Is told once if routes follow the traffic. Few messages then stay exact for longer; see {@link ExactBudget}. */
    public void expectAdaptiveRoutes(boolean fewMessages) {
        adaptive = true;
        if (fewMessages) {
            budget.keepReserve();
        }
    }

    /** Counts messages that wait for a flow to end, or that no longer do. While they outnumber the flows, loads are steady. */
    public void addBacklog(int messages) {
        backlog += messages;
    }

    /** Readies a new link for flows, and returns it. */
    public Link add(Link link) {
        levelling.countLink();
        link.unmark(slack);
        return link;
    }

    /** One that is yet to be given its links and its limit. */
    public Flow newFlow() {
        Flow flow = spare;
        if (flow == null) {
            return new Flow(Math.min(longestWay, USUAL_HOPS));
        }
        spare = flow.next;
        flow.next = null;
        flow.whole = flow;
        flow.clear();
        return flow;
    }

    /** Takes back a flow or a pool that has ended. */
    public void release(Flow flow) {
        flow.next = spare;
        spare = flow;
    }

    /** Gives an active flow one more strand, which ends with the others. */
    public void addStrand(Flow flow) {
        int weight = flow.strandWeight;
        flow.weight += weight;
        for (int hop = flow.hops - 1; hop >= 0; hop--) {
            flow.links[hop].addStrand(weight);
            shiftLoad(flow.links[hop], weight * flow.rate, clockS);
        }
        if (flow.whole != flow) {
            flow.whole.rate += weight * flow.rate;
        }
    }

    /** Gives an active flow another limit, under the same conditions as its first. */
    public void setLimit(Flow flow, double limitBytesPerS) {
        flow.limit = limitBytesPerS / flow.strandWeight;
        double rate = flow.findBottleneck();
        if (rate != flow.rate) {
            changeRate(flow, rate, 0);
        }
    }

    /** Starts a flow of a positive size. */
    public void start(Flow flow, double bytes, Runnable onEnd) {
        enter(flow);
        begin(flow, bytes, onEnd);
    }

    /** Starts a pool of a positive size, which its members are to join in this instant. */
    public Flow startPool(double bytes, Runnable onEnd) {
        Flow pool = newFlow();
        pool.strandWeight = 1;
        pool.weight = 0;
        pool.startS = clockS;
        begin(pool, bytes, onEnd);
        return pool;
    }

    /** Starts a flow that takes its bytes from a pool, and ends with it. */
    public void join(Flow pool, Flow flow) {
        enter(flow);
        pool.addMember(flow);
        flow.memberChanged(flow.rate, clockS);
    }

    private void begin(Flow whole, double bytes, Runnable onEnd) {
        startedBytes += bytes;
        whole.settledRate = 0;
        whole.finishS = bytes / whole.strandWeight;
        whole.onEnd = onEnd;
        whole.serial = started++;
        noteChange(whole);
    }

    private void enter(Flow flow) {
        double rate = flow.limit;
        Link bottleneck = null;
        flow.placed = false;
        longestWay = Math.max(longestWay, flow.hops);
        for (int hop = 0; hop < flow.hops; hop++) {
            Link link = flow.links[hop];
            link.add(flow, hop);
            if (link.level < rate) {
                rate = link.level;
                bottleneck = link;
            }
        }
        if (deferrals != null && bottleneck != null) {
            rate *= Deferrals.entryShare(bottleneck, flow.strandWeight * rate);
        }
        active++;
        budget.flowStarted();
        flow.startS = clockS;
        flow.bottleneck = bottleneck;
        flow.rate = rate;
        flow.weight = flow.strandWeight;
        shiftLoads(flow, flow.weight * rate, clockS);
    }

    /** Brings rates and finish times up to date. Call it once for all starts and ends of one instant. */
    void solve(double nowS) {
        if (!marked.isEmpty()) {
            solveMarked(nowS);
        }
        for (int i = 0; i < changedCount; i++) {
            settle(changed[i], nowS);
        }
        changedCount = 0;
        if (budget.spent() && deferrals == null) {
            deferrals = new Deferrals();
            slack = Deferrals.SLACK;
        }
    }

    @Override
    public double nextEventS(double nowS, double boundS) {
        solve(nowS);
        if (deferrals == null) {
            return finishes.firstFinishS(boundS);
        }
        double dueS = deferrals.firstDueS();
        return Math.min(dueS, finishes.firstFinishS(Math.min(dueS, boundS)));
    }

    /** Ends the flows that finish by then, and queues what was to follow each. */
    @Override
    public void advanceTo(double timeS, Actions followers) {
        clockS = timeS;
        int count = ending.take(finishes, timeS);
        for (int i = 0; i < count; i++) {
            Flow flow = ending.get(i);
            followers.add(flow.onEnd);
            if (flow.isPool()) {
                drain(flow);
            } else {
                leave(flow);
            }
        }
        while (deferrals != null && deferrals.firstDueS() <= timeS) {
            Link link = deferrals.removeFirst();
            if (!link.marked()) {
                mark(link);
            }
        }
    }

    /** The bytes that one strand of each flow has moved so far. Takes time in proportion to the active flows. */
    public double movedBytes(double nowS) {
        double remaining = 0;
        for (Flow whole : unfinished()) {
            remaining += whole.remainingBytes(nowS);
        }
        return startedBytes - remaining;
    }

    private void drain(Flow pool) {
        for (Flow flow = pool.next; flow != null; flow = flow.next) {
            flow.finishS += flow.rate * (clockS - flow.startS);
            leave(flow);
        }
        pool.rate = 0;
    }

    private void leave(Flow flow) {
        active--;
        int strands = flow.weight == flow.strandWeight ? 1 : flow.weight / flow.strandWeight;
        double load = flow.weight * flow.rate;
        for (int hop = flow.hops - 1; hop >= 0; hop--) {
            Link link = flow.links[hop];
            if (link.remove(flow, hop, strands)) {
                shiftLoad(link, -load, clockS);
            } else {
                link.empty(slack);
            }
        }
        flow.rate = 0;
    }

    private void solveMarked(double nowS) {
        long solvesLeft = (long) patience * (active + 16);
        while (!marked.isEmpty()) {
            Link link = marked.removeFirst();
            boolean waited = false;
            double lagS = 0;
            Deferrals.Watch watch = link.watch;
            if (watch != null && deferrals != null) {
                if (deferrals.putOff(link, watch, nowS, adaptive, backlog > active)) {
                    continue;
                }
                // Flows that came while it waited may have unlike rates, even if their sum is right.
                waited = watch.waits() && link.level != UNLIMITED;
                lagS = watch.lagS(link, nowS);
                link.watch = null;
            }
            if (--solvesLeft >= 0 && (waited || !link.within(slack))) {
                solveLink(link, lagS);
            } else {
                link.unmark(slack);
            }
        }
        if (solvesLeft < 0) {
            List<Flow> wholes = unfinished();
            new FullSolve().solve(wholes, clockS, slack);
            wholes.forEach(this::noteChange);
        }
    }

    /** The link counts as marked throughout, so the changes that it makes do not mark it again. They are dated back by the lag. */
    private void solveLink(Link link, double lagS) {
        int count = link.count;
        budget.linkSolved(count);
        double level = levelling.level(link);
        double load = 0;
        for (int i = 0; i < count; i++) {
            Flow flow = levelling.flows[i];
            double rate = levelling.limits[i];
            if (level <= rate) {
                rate = level;
                flow.bottleneck = link;
            }
            load += flow.weight * rate;
            if (rate != flow.rate) {
                changeRate(flow, rate, lagS);
            }
        }
        link.set(level, load, slack);
    }

    /** The change is dated back by the lag, though not to before the flow's start. */
    private void changeRate(Flow flow, double rate, double lagS) {
        double change = rate - flow.rate;
        Flow whole = flow.whole;
        double backS = 0;
        if (lagS > 0 && whole.settledRate != 0) {
            double ageS = clockS - flow.startS;
            backS = lagS < ageS ? lagS : ageS;
            whole.finishS -= (whole == flow ? change : flow.weight * change) * backS / whole.settledRate;
        }
        shiftLoads(flow, flow.weight * change, clockS - backS);
        flow.rate = rate;
        if (whole != flow) {
            flow.memberChanged(change, clockS - backS);
        }
        noteChange(whole);
    }

    private void shiftLoads(Flow flow, double change, double timeS) {
        Link[] links = flow.links;
        for (int hop = flow.hops - 1; hop >= 0; hop--) {
            shiftLoad(links[hop], change, timeS);
        }
    }

    private void shiftLoad(Link link, double change, double timeS) {

        if (link.shift(change, timeS)) {
            mark(link);
            if (deferrals != null) {
                Deferrals.disturbed(link, timeS);
            }
        }
    }

    private void mark(Link link) {
        link.mark();
        marked.add(link, link.level == UNLIMITED ? link.capacityBytesPerS / link.weight : link.level);
    }

    private void noteChange(Flow flow) {
        if (!flow.changed) {
            flow.changed = true;
            if (changedCount == changed.length) {
                changed = Arrays.copyOf(changed, 2 * changedCount);
            }
            changed[changedCount++] = flow;
        }
    }

    private void settle(Flow flow, double nowS) {
        flow.changed = false;
        double before = flow.settledRate;
        if (flow.rate == before && deferrals == null) {
            return;
        }
        double leftS = flow.remaining(nowS) / flow.rate;
        double finishS = leftS > 0 ? nowS + leftS : nowS;
        // Dating back has moved the finish already.
        boolean earlier = deferrals != null || finishS < flow.finishS;
        flow.settledRate = flow.rate;
        flow.finishS = finishS;
        if (before == 0) {
            finishes.add(flow);
        } else if (earlier) {
            finishes.finishesEarlier(flow);
        }
    }

    /** The active pools, and the active flows that are in none. */
    private List<Flow> unfinished() {
        List<Flow> wholes = new ArrayList<>();
        finishes.addAllTo(wholes);
        for (int i = 0; i < changedCount; i++) {
            if (changed[i].settledRate == 0) {
                wholes.add(changed[i]);
            }
        }
        return wholes;
    }
}
