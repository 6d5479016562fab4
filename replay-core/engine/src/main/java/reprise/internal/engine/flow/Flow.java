package reprise.internal.engine.flow;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes on their way over some links, or a pool that such flows take their bytes from. {@link MaxMinSolver} makes them,
 * and uses them again.
 *
 * <p>Inside the solver, rates and sizes are for one unit of weight. A pool has no weight: its rate is the sum of its
 * members', and like its size is in plain bytes.
 */
public final class Flow {
    private static final int[] NO_PLACES = {};

    /** The least of its limit and its links' levels; 0 while it is not active. */
    double rate;

    /** The rate that it would have alone. */
    double limit;

    /** The rate that its finish was worked out with; 0 before its first solve. */
    double settledRate;

    /**
     * When it will end; before its first solve, its size. For a member of a pool, what it has moved less what it would
     * have at its present rate.
     */
    double finishS;

    double startS;

    /** Of all its strands. */
    int weight;

    int strandWeight;
    int hops;

    /** In the {@link FinishHeap}. */
    int slot;

    /** Rises, and wraps, with the order of starts. */
    int serial;

    /** Whether its rate has changed since the last solve. */
    boolean changed;

    /** The link whose level sets the rate, unless the limit does. */
    @Nullable
    Link bottleneck;

    Link[] links;

    /** What has a size and ends: a member's pool, or else the flow itself. */
    Flow whole = this;

    /** A pool's first member, a member's next, or the next spare flow. */
    @Nullable
    Flow next;

    Runnable onEnd = () -> {};

    /** Whether it has {@link #places} since it last started. */
    boolean placed;

    /** By hop. */
    private int[] places = NO_PLACES;

    Flow(int likelyHops) {
        links = new Link[likelyHops];
    }

    /** Makes a flow that is not active go over no link, so that it can be given another way. */
    public void clear() {
        hops = 0;
    }

    /** Adds a link to the way of a flow that is not active. */
    public void add(Link link) {
        if (hops == links.length) {
            links = Arrays.copyOf(links, hops + hops / 2 + 4);
        }
        links[hops++] = link;
    }

    /**
     * Readies it to be started, again whenever it has ended, until it is released.
     *
     * @param limitBytesPerS finite, and no more than the capacity of any of its links
     */
    public Flow limitedTo(double limitBytesPerS, int weightOfAStrand) {
        limit = limitBytesPerS / weightOfAStrand;
        strandWeight = weightOfAStrand;
        return this;
    }

    public int hops() {
        return hops;
    }

    public Link link(int hop) {
        return links[hop];
    }

    public boolean sameWay(Flow other) {
        return Arrays.equals(links, 0, hops, other.links, 0, other.hops);
    }

    public boolean crosses(@Nullable Link link) {
        return hopOf(link) >= 0;
    }

    /** The link that sets an active flow's rate; none if its limit does. */
    public @Nullable Link bottleneck() {
        return bottleneck;
    }

    public boolean isActive() {
        return rate > 0;
    }

    public int strandWeight() {
        return strandWeight;
    }

    /** Of all the strands of an active flow. */
    public int weight() {
        return weight;
    }

    /** Of one strand. */
    public double limitBytesPerS() {
        return strandWeight * limit;
    }

    /** Of one strand. */
    public double rateBytesPerS() {
        return strandWeight * rate;
    }

    /** Of one strand. */
    public double remainingBytes(double nowS) {
        return strandWeight * remaining(nowS);
    }

    /** What a member has taken from its pool, once that has ended. */
    public double takenBytes() {
        return Math.max(0, weight * finishS);
    }

    double remaining(double nowS) {
        return settledRate == 0 ? finishS : (finishS - nowS) * settledRate;
    }

    public boolean isPool() {
        return weight == 0;
    }

    /** Finds what holds it back by its links' levels, notes that as its bottleneck, and returns the rate that it allows. */
    double findBottleneck() {
        double least = limit;
        Link tightest = null;
        for (int hop = hops - 1; hop >= 0; hop--) {
            Link link = links[hop];
            if (link.level < least) {
                least = link.level;
                tightest = link;
            }
        }
        bottleneck = tightest;
        return least;
    }

    void addMember(Flow member) {
        Flow last = this;
        while (last.next != null) {
            last = last.next;
        }
        last.next = member;
        member.whole = this;
        member.settledRate = 0;
        member.finishS = 0;
    }

    /** Tells a member's pool of a change in its rate. */
    void memberChanged(double change, double timeS) {
        finishS += change * (startS - timeS);
        whole.rate += weight * change;
    }

    int hopOf(@Nullable Members link) {
        int hop = hops - 1;
        while (hop >= 0 && links[hop] != link) {
            hop--;
        }
        return hop;
    }

    void notePlace(int hop, int place) {
        if (!placed) {
            placed = true;
            if (places.length < hops) {
                places = new int[hops];
            }
            Arrays.fill(places, 0);
        }
        places[hop] = place;
    }

    /** In a link's list; or any place near its start, if that is where it is. */
    int place(int hop) {
        return placed ? places[hop] : 0;
    }
}
