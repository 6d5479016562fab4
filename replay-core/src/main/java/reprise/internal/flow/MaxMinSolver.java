package reprise.internal.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rates of a changing set of flows max-min fair, touching only what a change reaches.
 *
 * <p>Each link has a level, and a flow runs at the lowest level on its way, or at its own limit. A link is <i>at
 * rest</i> if it is full, or if it has room and its level is infinite. When all links are at rest, every flow either
 * has its limit or is among the fastest on a full link, which is the definition of max-min fairness.
 *
 * <p>A flow that starts, ends or changes rate marks those of its links that it leaves not at rest. Marked links are
 * solved one by one, lowest level first: the new level is the one that fills the link, given each flow's limit
 * elsewhere. That changes some rates, which may mark further links. Low levels decide high ones and not the reverse, so
 * the change dies out upwards. Finish times are updated once, when all is at rest.
 */
public final class MaxMinSolver {
    /** The relative error in a link's load that is put down to rounding. */
    public static final double EXACT = 1e-11;

    private static final double UNLIMITED = Double.POSITIVE_INFINITY;
    /** Link solves for each active flow after which an incremental solve is given up for a full one. */
    private static final int PATIENCE = 200;

    private final double overfull;
    private final double underfull;
    private final int patience;
    private final LinkHeap marked = new LinkHeap();
    private final FinishHeap finishes = new FinishHeap();
    private Flow[] changed = new Flow[64];
    private int changedCount;
    /** For the link being solved: each flow's limit elsewhere, and the link that sets it. */
    private double[] limits = new double[64];

    private @Nullable Link[] limitedBy = new Link[64];
    private double startedBytes;

    /** @param tolerance the share of its capacity by which a link's load may be off before it is solved again */
    public MaxMinSolver(double tolerance) {
        this(tolerance, PATIENCE);
    }

    MaxMinSolver(double tolerance, int patience) {
        overfull = 1 + Math.max(EXACT, tolerance);
        underfull = 1 - Math.max(EXACT, tolerance);
        this.patience = patience;
    }

    /** Starts a flow of a positive size. Its limit is finite, and no more than the capacity of any of its links. */
    public void start(Flow flow, Link[] links, double limitBytesPerS, double bytes) {
        flow.links = links;
        flow.limitBytesPerS = limitBytesPerS;
        flow.finishS = bytes;
        startedBytes += bytes;
        double rate = limitBytesPerS;
        for (Link link : links) {
            if (link.levelBytesPerS < rate) {
                rate = link.levelBytesPerS;
                flow.bottleneck = link;
            }
        }
        flow.rateBytesPerS = rate;
        for (Link link : links) {
            link.add(flow);
            shiftLoad(link, rate);
        }
        noteChange(flow);
    }

    /** Brings rates and finish times up to date. Call it once for all starts and ends of one instant. */
    public void solve(double nowS) {
        long solvesLeft = (long) patience * (finishes.size() + changedCount + 16);
        while (!marked.isEmpty()) {
            Link link = marked.removeFirst();
            link.marked = false;
            if (--solvesLeft >= 0 && !atRest(link)) {
                solveLink(link);
            }
        }
        if (solvesLeft < 0) {
            solveAll();
        }
        for (int i = 0; i < changedCount; i++) {
            Flow flow = changed[i];
            changed[i] = Flow.NONE;
            flow.changed = false;
            if (flow.rateBytesPerS != flow.settledBytesPerS) {
                flow.finishS = nowS + flow.remainingBytes(nowS) / flow.rateBytesPerS;
                flow.settledBytesPerS = flow.rateBytesPerS;
                finishes.update(flow);
            }
        }
        changedCount = 0;
    }

    /** When the next flow ends, as of the last solve; infinite if none is active. */
    public double nextFinishS() {
        return finishes.firstFinishS();
    }

    /** Ends the flow that {@link #nextFinishS} spoke of. */
    public Flow finishNext() {
        Flow flow = finishes.removeFirst();
        flow.ended = true;
        for (Link link : flow.links) {
            link.remove(flow);
            if (link.active == 0) {
                link.loadBytesPerS = 0;
                link.levelBytesPerS = UNLIMITED;
            } else {
                shiftLoad(link, -flow.rateBytesPerS);
            }
        }
        return flow;
    }

    /** All bytes moved so far, those of unfinished flows included. Takes time in proportion to the active flows. */
    public double movedBytes(double nowS) {
        double remaining = 0;
        for (Flow flow : activeFlows()) {
            remaining += flow.remainingBytes(nowS);
        }
        return startedBytes - remaining;
    }

    private boolean atRest(Link link) {
        return link.loadBytesPerS <= link.capacityBytesPerS * overfull
                && (link.levelBytesPerS == UNLIMITED || link.loadBytesPerS >= link.capacityBytesPerS * underfull);
    }

    private void shiftLoad(Link link, double bytesPerS) {
        link.loadBytesPerS += bytesPerS;
        if (!link.marked && !atRest(link)) {
            link.marked = true;
            double level = link.levelBytesPerS;
            marked.add(link, level == UNLIMITED ? link.capacityBytesPerS / link.active : level);
        }
    }

    private void solveLink(Link link) {
        if (link.listed != link.active) {
            link.sweep();
        }
        int count = link.listed;
        Flow[] flows = link.flows;
        if (count > limits.length) {
            limits = new double[2 * count];
            limitedBy = new Link[2 * count];
        }
        // The level of an overfull link can only fall, so the flows that it already holds back need no second look.
        boolean rising = link.loadBytesPerS < link.capacityBytesPerS;
        for (int i = 0; i < count; i++) {
            Flow flow = flows[i];
            if (flow.bottleneck != link) {
                limits[i] = flow.rateBytesPerS;
            } else if (rising) {
                findLimitElsewhere(flow, link, i);
            } else {
                limits[i] = UNLIMITED;
            }
        }
        double level = fillingLevel(link.capacityBytesPerS, count);
        link.levelBytesPerS = level;
        double load = 0;
        for (int i = 0; i < count; i++) {
            Flow flow = flows[i];
            double rate = limits[i];
            if (level <= rate) {
                rate = level;
                if (flow.bottleneck != link) {
                    flow.bottleneck = link;
                }
            } else if (flow.bottleneck == link) {
                flow.bottleneck = limitedBy[i];
            }
            load += rate;
            if (rate != flow.rateBytesPerS) {
                changeRate(flow, rate, link);
            }
        }
        link.loadBytesPerS = load;
    }

    private void findLimitElsewhere(Flow flow, Link here, int index) {
        double limit = flow.limitBytesPerS;
        Link by = null;
        for (Link other : flow.links) {
            if (other.levelBytesPerS < limit && other != here) {
                limit = other.levelBytesPerS;
                by = other;
            }
        }
        limits[index] = limit;
        limitedBy[index] = by;
    }

    /** The level at which flows with these limits fill a capacity: raised until no more of them fall below it. */
    private double fillingLevel(double capacity, int count) {
        double level = capacity / count;
        int settled = 0;
        while (true) {
            int below = 0;
            double taken = 0;
            for (int i = 0; i < count; i++) {
                if (limits[i] < level) {
                    below++;
                    taken += limits[i];
                }
            }
            if (below == count) {
                return UNLIMITED;
            }
            if (below <= settled) {
                return level;
            }
            settled = below;
            level = (capacity - taken) / (count - below);
        }
    }

    private void changeRate(Flow flow, double rate, Link solved) {
        double change = rate - flow.rateBytesPerS;
        flow.rateBytesPerS = rate;
        for (Link other : flow.links) {
            if (other != solved) {
                shiftLoad(other, change);
            }
        }
        noteChange(flow);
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

    private void solveAll() {
        List<Flow> flows = activeFlows();
        FullSolve.solve(flows);
        flows.forEach(this::noteChange);
    }

    private List<Flow> activeFlows() {
        List<Flow> flows = new ArrayList<>();
        for (int i = 0; i < finishes.size(); i++) {
            flows.add(finishes.at(i));
        }
        for (int i = 0; i < changedCount; i++) {
            if (changed[i].heapIndex < 0) {
                flows.add(changed[i]);
            }
        }
        return flows;
    }
}
