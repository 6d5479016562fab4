package reprise.internal.engine.flow;

import static reprise.internal.engine.flow.Links.UNLIMITED;

import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.clock.Activity;

/**
 * Keeps the rates of a changing set of flows max-min fair, touching only what a change reaches. Rates are in bytes a
 * second.
 *
 * <p>A flow has one or more equal strands. Each counts as a flow of its own in the sharing, and rates and sizes are
 * those of one strand. A strand has a weight, and on a full link gets a rate in proportion to it. Inside the solver,
 * levels, rates and sizes are for one unit of weight.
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

    /** As a tolerance: exact, until that has cost more than the number of flows explains. Work is counted, not timed. */
    public static final double AS_NEEDED = Double.NaN;

    /** Link solves for each active flow after which an incremental solve is given up for a full one. */
    private static final int PATIENCE = 200;
    /** Exact solving is cheap while it has looked at flows no more often than this, a tenth of a second's work, ... */
    private static final long FREE_VISITS = 2_000_000;
    /** ... and so many times more for each flow. */
    private static final int USUAL_VISITS = 30;

    private final double tolerance;
    private final int patience;
    private final Links links = new Links();
    private final Members members = links.members;
    private final Flows flows = new Flows();
    private final FinishHeap finishes = new FinishHeap(flows);
    private final LinkHeap marked = new LinkHeap();
    private final IntList changed = new IntList();
    private final Levelling levelling = new Levelling(links, flows);

    private double startedBytes;
    private long spareVisits;
    private double clockS;

    private long backlog;
    private boolean adaptive;
    private int active;
    /** None until {@link #AS_NEEDED} gives up being exact. */
    private @Nullable Deferrals deferrals;

    /** @param tolerance the share of its capacity by which a link's load may be off, or {@link #AS_NEEDED} */
    public MaxMinSolver(double tolerance) {
        this(tolerance, PATIENCE, FREE_VISITS);
    }

    MaxMinSolver(double tolerance, int patience, long freeVisits) {
        this.patience = patience;
        spareVisits = Double.isNaN(tolerance) ? freeVisits : Long.MAX_VALUE / 2;
        this.tolerance = tolerance > 0 ? tolerance : 0;
        links.widenSlack(this.tolerance);
    }

    /** The tolerance that it has come to use; 0 if all has been exact. */
    public double tolerance() {
        return deferrals == null ? tolerance : Deferrals.WIDEST;
    }

    /**
     * Is told once if routes follow the traffic. The least change of a rate then changes all later routes, as another seed
     * would. Among few messages that chance does not even out, so {@link #AS_NEEDED} stays exact for about twenty seconds'
     * work more.
     */
    public void expectAdaptiveRoutes(boolean fewMessages) {
        adaptive = true;
        spareVisits += fewMessages ? 200 * FREE_VISITS : 0;
    }

    /** Counts messages that wait for a flow to end, or that no longer do. While they outnumber the flows, loads are steady. */
    public void addBacklog(int messages) {
        backlog += messages;
    }

    /** Returns the new link's id. They count up from 0. */
    public int addLink(double capacityBytesPerS) {
        int link = links.add(capacityBytesPerS);
        if (deferrals != null) {
            deferrals.makeRoom();
        }
        return link;
    }

    public double capacityBytesPerS(int link) {
        return links.capacity(link);
    }

    public int strandsOn(int link) {
        return members.strands(link);
    }

    /**
     * Makes a flow over the first {@code length} links. Its limit is finite, and no more than the capacity of any of
     * them. It can be started, again whenever it has ended, until it is released.
     */
    public int addFlow(int[] path, int length, double limitBytesPerS, int strandWeight) {
        return flows.add(path, length, limitBytesPerS / strandWeight, strandWeight);
    }

    /** The same, for strands of full weight. */
    public int addFlow(int[] path, int length, double limitBytesPerS) {
        return addFlow(path, length, limitBytesPerS, FULL_WEIGHT);
    }

    /** Whether a flow was made with this path. */
    public boolean hasPath(int flow, int[] path, int length) {
        int[] own = flows.path[flow];
        return Arrays.equals(own, 1, own[0] + 1, path, 0, length);
    }

    public boolean crosses(int flow, int link) {
        int[] path = flows.path[flow];
        int hop = path[0];
        while (hop > 0 && path[hop] != link) {
            hop--;
        }
        return hop > 0;
    }

    /** The link that sets an active flow's rate; negative if its limit does. */
    public int bottleneck(int flow) {
        return flows.bottleneck(flow);
    }

    /** Frees the id of a flow that has ended. */
    public void release(int flow) {
        flows.release(flow);
    }

    public boolean isActive(int flow) {
        return flows.rate(flow) > 0;
    }

    /** Gives an active flow one more strand, which ends with the others. */
    public void addStrand(int flow) {
        int[] path = flows.path[flow];
        int weight = flows.strandWeight(flow);
        flows.setWeight(flow, flows.weight(flow) + weight);
        for (int hop = path[0]; hop > 0; hop--) {
            members.addStrand(path[hop], weight);
            shiftLoad(path[hop], weight * flows.rate(flow), clockS);
        }
        int pool = flows.whole(flow);
        if (pool != flow) {
            flows.setRate(pool, flows.rate(pool) + weight * flows.rate(flow));
        }
    }

    public int strandWeight(int flow) {
        return flows.strandWeight(flow);
    }

    /** Of all the strands of an active flow. */
    public int weight(int flow) {
        return flows.weight(flow);
    }

    /** Gives an active flow another limit, under the same conditions as its first. */
    public void setLimit(int flow, double limitBytesPerS) {
        double rate = limitBytesPerS / flows.strandWeight(flow);
        flows.setLimit(flow, rate);
        int bottleneck = Flows.NO_LINK;
        int[] path = flows.path[flow];
        for (int hop = path[0]; hop > 0; hop--) {
            if (links.level(path[hop]) < rate) {
                rate = links.level(path[hop]);
                bottleneck = path[hop];
            }
        }
        flows.setBottleneck(flow, bottleneck);
        if (rate != flows.rate(flow)) {
            changeRate(flow, rate, 0);
        }
    }

    public double remainingBytes(int flow, double nowS) {
        return flows.strandWeight(flow) * flows.remainingBytes(flow, nowS);
    }

    /** Starts a flow of a positive size. */
    public void start(int flow, double bytes, Runnable onEnd) {
        enter(flow);
        begin(flow, bytes, onEnd);
    }

    /** Starts a pool of a positive size, which its members are to join in this instant. It is released like a flow. */
    public int startPool(int mostMembers, double bytes, Runnable onEnd) {
        int pool = flows.addPool(mostMembers);
        flows.setRate(pool, 0);
        flows.setStartS(pool, clockS);
        begin(pool, bytes, onEnd);
        return pool;
    }

    /** Starts a flow that takes its bytes from a pool, and ends with it. */
    public void join(int pool, int flow) {
        enter(flow);
        flows.addMember(pool, flow);
        flows.memberChanged(flow, flows.rate(flow), clockS);
    }

    /** What a member has taken from its pool, once that has ended. */
    public double takenBytes(int member) {
        return Math.max(0, flows.weight(member) * flows.surplusBytes(member));
    }

    /** Its length, and then its links. */
    public int[] path(int flow) {
        return flows.path[flow];
    }

    private void begin(int whole, double bytes, Runnable onEnd) {
        startedBytes += bytes;
        flows.settle(whole, 0, bytes / flows.strandWeight(whole));
        flows.onEnd[whole] = onEnd;
        noteChange(whole);
    }

    private void enter(int flow) {
        int[] path = flows.path[flow];
        int weight = flows.strandWeight(flow);
        double rate = flows.limit(flow);
        int bottleneck = Flows.NO_LINK;
        for (int hop = 1; hop <= path[0]; hop++) {
            int link = path[hop];
            path[path[0] + hop] = members.add(link, flow, weight);
            if (links.level(link) < rate) {
                rate = links.level(link);
                bottleneck = link;
            }
        }
        if (deferrals != null && bottleneck != Flows.NO_LINK) {
            rate *= deferrals.entryShare(bottleneck, weight * rate);
        }
        active++;
        spareVisits += USUAL_VISITS;
        flows.setStartS(flow, clockS);
        flows.setBottleneck(flow, bottleneck);
        flows.setRate(flow, rate);
        flows.setWeight(flow, weight);
        shiftLoads(flow, weight * rate, clockS);
    }

    public double rateBytesPerS(int flow) {
        return flows.strandWeight(flow) * flows.rate(flow);
    }

    /** Brings rates and finish times up to date. Call it once for all starts and ends of one instant. */
    void solve(double nowS) {
        if (!marked.isEmpty()) {
            solveMarked(nowS);
        }
        for (int i = 0; i < changed.size(); i++) {
            settle(changed.get(i), nowS);
        }
        changed.clear();
        if (spareVisits < 0 && deferrals == null) {
            deferrals = new Deferrals(links, flows);
            links.widenSlack(Deferrals.SLACK);
        }
    }

    @Override
    public double nextEventS(double nowS, double boundS) {
        solve(nowS);
        double dueS = deferrals == null ? Double.POSITIVE_INFINITY : deferrals.firstDueS();
        return Math.min(dueS, finishes.firstFinishS(Math.min(dueS, boundS)));
    }

    /** Ends the flows that finish by then, and queues what was to follow each. */
    @Override
    public void advanceTo(double timeS, Queue<Runnable> followers) {
        clockS = timeS;
        while (finishes.firstFinishS(timeS) <= timeS) {
            int flow = finishes.removeFirst();
            followers.add(flows.onEnd[flow]);
            if (flows.isPool(flow)) {
                drain(flow);
            } else {
                leave(flow);
            }
        }
        while (deferrals != null && deferrals.firstDueS() <= timeS) {
            int link = deferrals.removeFirst();
            if (!links.marked(link)) {
                mark(link);
            }
        }
    }

    /** The bytes that one strand of each flow has moved so far. Takes time in proportion to the active flows. */
    public double movedBytes(double nowS) {
        double remaining = 0;
        IntList wholes = unfinished();
        for (int i = 0; i < wholes.size(); i++) {
            remaining += remainingBytes(wholes.get(i), nowS);
        }
        return startedBytes - remaining;
    }

    private void drain(int pool) {
        int[] pooled = flows.path[pool];
        for (int i = 1; i <= pooled[0]; i++) {
            int flow = pooled[i];
            flows.addSurplus(flow, flows.rate(flow) * (clockS - flows.startS(flow)));
            leave(flow);
        }
        flows.setRate(pool, 0);
    }

    private void leave(int flow) {
        active--;
        int weight = flows.weight(flow);
        int strands = weight / flows.strandWeight(flow);
        double load = weight * flows.rate(flow);
        int[] path = flows.path[flow];
        for (int hop = path[0]; hop > 0; hop--) {
            int link = path[hop];
            if (members.remove(link, flow, path[path[0] + hop], strands, weight) > 0) {
                shiftLoad(link, -load, clockS);
            } else {
                links.empty(link);
                if (deferrals != null) {
                    deferrals.cancel(link);
                }
            }
        }
        flows.setRate(flow, 0);
    }

    private void solveMarked(double nowS) {
        long solvesLeft = (long) patience * (active + 16);
        while (!marked.isEmpty()) {
            int link = marked.removeFirst();
            if (deferrals != null && deferrals.putOff(link, nowS, adaptive, backlog > active)) {
                continue;
            }
            // Flows that came while it waited may have unlike rates, even if their sum is right.
            boolean waited = deferrals != null && deferrals.waits(link) && links.level(link) != UNLIMITED;
            double lagS = deferrals == null ? 0 : deferrals.lagS(link, nowS);
            if (--solvesLeft >= 0 && (waited || !links.atRest(link))) {
                solveLink(link, lagS);
            } else {
                links.unmark(link);
            }
        }
        if (solvesLeft < 0) {
            IntList wholes = unfinished();
            new FullSolve(links, flows).solve(wholes, clockS);
            for (int i = 0; i < wholes.size(); i++) {
                noteChange(wholes.get(i));
            }
        }
    }

    /** The link counts as marked throughout, so the changes that it makes do not mark it again. They are dated back by the lag. */
    private void solveLink(int link, double lagS) {
        int count = members.count(link);
        spareVisits -= count;
        double level = levelling.level(link);
        double load = 0;
        for (int i = 0; i < count; i++) {
            int flow = levelling.ids[i];
            boolean held = level <= levelling.limits[i];
            double rate = held ? level : levelling.limits[i];
            flows.setBottleneck(flow, held ? link : levelling.limitedBy[i]);
            load += levelling.weights[i] * rate;
            if (rate != flows.rate(flow)) {
                changeRate(flow, rate, lagS);
            }
        }
        links.set(link, level, load);
    }

    /** The change is dated back by the lag, though not to before the flow's start. */
    private void changeRate(int flow, double rate, double lagS) {
        double change = rate - flows.rate(flow);
        int whole = flows.whole(flow);
        double backS = 0;
        if (lagS > 0 && flows.settledRate(whole) != 0) {
            double ageS = clockS - flows.startS(flow);
            backS = lagS < ageS ? lagS : ageS;
            flows.credit(whole, (whole == flow ? change : flows.weight(flow) * change) * backS);
        }
        shiftLoads(flow, flows.weight(flow) * change, clockS - backS);
        flows.setRate(flow, rate);
        if (whole != flow) {
            flows.memberChanged(flow, change, clockS - backS);
        }
        noteChange(whole);
    }

    private void shiftLoads(int flow, double change, double timeS) {
        int[] path = flows.path[flow];
        for (int hop = path[0]; hop > 0; hop--) {
            shiftLoad(path[hop], change, timeS);
        }
    }

    private void shiftLoad(int link, double change, double timeS) {
        if (deferrals != null) {
            deferrals.shifted(link, change, timeS);
        }
        if (links.shift(link, change)) {
            mark(link);
            if (deferrals != null) {
                deferrals.disturbed(link, timeS);
            }
        }
    }

    private void mark(int link) {
        double level = links.level(link);
        links.mark(link);
        marked.add(link, level == UNLIMITED ? links.capacity(link) / members.weight(link) : level);
    }

    private void noteChange(int flow) {
        if (!flows.changed(flow)) {
            flows.setChanged(flow, true);
            changed.add(flow);
        }
    }

    private void settle(int flow, double nowS) {
        flows.setChanged(flow, false);
        double rate = flows.rate(flow);
        double before = flows.settledRate(flow);
        if (rate == before && deferrals == null) {
            return;
        }
        double leftS = flows.remainingBytes(flow, nowS) / rate;
        double finishS = leftS > 0 ? nowS + leftS : nowS;
        // A credit has moved the finish already.
        boolean earlier = deferrals != null || finishS < flows.finishS(flow);
        flows.settle(flow, rate, finishS);
        if (before == 0) {
            finishes.add(flow, finishS);
        } else if (earlier) {
            finishes.finishesEarlier(flow, finishS);
        }
    }

    /** The active pools, and the active flows that are in none. */
    private IntList unfinished() {
        var wholes = new IntList();
        for (int i = 0; i < finishes.size(); i++) {
            wholes.add(finishes.at(i));
        }
        for (int i = 0; i < changed.size(); i++) {
            if (flows.settledRate(changed.get(i)) == 0) {
                wholes.add(changed.get(i));
            }
        }
        return wholes;
    }
}
