package reprise.internal.engine.flow;

import java.util.Arrays;

/**
 * The solver's flows, laid out as {@link Links} are. Ids are used again, latest first, so the live ones stay dense. Rates
 * and sizes are for one unit of weight.
 */
final class Flows {
    static final int NO_LINK = -1;

    // What a solve needs of every flow on a link: the bits of its rate, and then its bottleneck above its weight.
    private static final int SHARES = 2;

    // What it needs only of those whose rates change.
    private static final int NUMBERS = 4;
    private static final int LIMIT = 0;
    private static final int SETTLED_RATE = 1;
    private static final int FINISH = 2;
    private static final int START = 3;

    private static final int INTEGERS = 2;

    /** The weight of one strand, shifted to leave the lowest bit for the mark of a change. */
    private static final int STRAND = 0;

    /** For a member of a pool, which is in no heap, the complement of the pool. */
    private static final int HEAP_POSITION = 1;

    /** Each path is its length, its links, and then the flow's place in the list of each. A pool lists its members instead. */
    int[][] path = new int[64][];

    Runnable[] onEnd = new Runnable[64];

    private long[] shares = new long[64 * SHARES];
    private double[] numbers = new double[64 * NUMBERS];
    private int[] integers = new int[64 * INTEGERS];
    private final IntList free = new IntList();
    private int count;

    /** Those that the link being fetched holds back. */
    private int[] held = {};

    /** Keeps the compiler from dropping the reads of {@link #fetch}. */
    double fetched;

    int add(int[] links, int length, double limitBytesPerS, int strandWeight) {
        int flow = takeId();
        int[] own = path[flow];
        if (own == null || own.length <= 2 * length) {
            own = new int[(2 * length + 4) & ~3];
            path[flow] = own;
        }
        own[0] = length;
        for (int i = 0; i < length; i++) {
            own[i + 1] = links[i];
        }
        numbers[NUMBERS * flow + LIMIT] = limitBytesPerS;
        integers[INTEGERS * flow + STRAND] = strandWeight << 1;
        setHeapPosition(flow, 0);
        return flow;
    }

    /** A pool has no weight. Its rate is the sum of its members', and like its size is in plain bytes. */
    int addPool(int mostMembers) {
        int pool = takeId();
        if (path[pool] == null || path[pool].length <= mostMembers) {
            path[pool] = new int[(mostMembers + 4) & ~3];
        }
        path[pool][0] = 0;
        integers[INTEGERS * pool + STRAND] = 1 << 1;
        setWeight(pool, 0);
        setHeapPosition(pool, 0);
        return pool;
    }

    boolean isPool(int flow) {
        return weight(flow) == 0;
    }

    void addMember(int pool, int flow) {
        path[pool][++path[pool][0]] = flow;
        setHeapPosition(flow, ~pool);
        settle(flow, 0, 0);
    }

    /** What has a size and ends: a member's pool, or else the flow itself. */
    int whole(int flow) {
        int position = heapPosition(flow);
        return position < 0 ? ~position : flow;
    }

    /** Tells its pool of a change in a member's rate. */
    void memberChanged(int member, double change, double timeS) {
        int pool = whole(member);
        addSurplus(member, change * (startS(member) - timeS));
        setRate(pool, rate(pool) + weight(member) * change);
    }

    /** What a member has moved, less what it would have at its present rate. */
    double surplusBytes(int member) {
        return numbers[NUMBERS * member + FINISH];
    }

    void addSurplus(int member, double bytes) {
        numbers[NUMBERS * member + FINISH] += bytes;
    }

    /**
     * Brings a link's flows into the cache. In such short loops their misses overlap, where a solve would wait for each in
     * turn.
     */
    void fetch(int[] ids, int length, int link) {
        if (held.length < length) {
            held = new int[2 * length];
        }
        int count = 0;
        for (int i = 0; i < length; i++) {
            held[count] = ids[i];
            int other = bottleneck(ids[i]) ^ link;
            // One if it is 0, with no branch to mispredict.
            count += (~other & (other - 1)) >>> 31;
        }
        double sum = 0;
        for (int i = 0; i < count; i++) {
            int flow = held[i];
            sum += path[flow][0] + integers[INTEGERS * flow] + numbers[NUMBERS * flow + FINISH];
        }
        fetched = sum;
    }

    void release(int flow) {
        free.add(flow);
    }

    /** Notes its new place in a link's list. */
    void moved(int flow, int link, int place) {
        int[] own = path[flow];
        int hop = 1;
        while (own[hop] != link) {
            hop++;
        }
        own[own[0] + hop] = place;
    }

    double startS(int flow) {
        return numbers[NUMBERS * flow + START];
    }

    void setStartS(int flow, double startS) {
        numbers[NUMBERS * flow + START] = startS;
    }

    /** Counts bytes as moved, or takes them back, for a flow that has been solved before. */
    void credit(int flow, double bytes) {
        numbers[NUMBERS * flow + FINISH] -= bytes / settledRate(flow);
    }

    /** The least of its limit and its links' levels; 0 while it is not active. */
    double rate(int flow) {
        return Double.longBitsToDouble(shares[SHARES * flow]);
    }

    void setRate(int flow, double rate) {
        shares[SHARES * flow] = Double.doubleToRawLongBits(rate);
    }

    /** The rate that it would have alone. */
    double limit(int flow) {
        return numbers[NUMBERS * flow + LIMIT];
    }

    void setLimit(int flow, double limit) {
        numbers[NUMBERS * flow + LIMIT] = limit;
    }

    /** The rate that its finish was worked out with; 0 before its first solve. */
    double settledRate(int flow) {
        return numbers[NUMBERS * flow + SETTLED_RATE];
    }

    /** When it will end; before its first solve, its size in bytes. */
    double finishS(int flow) {
        return numbers[NUMBERS * flow + FINISH];
    }

    void settle(int flow, double rate, double finishS) {
        numbers[NUMBERS * flow + SETTLED_RATE] = rate;
        numbers[NUMBERS * flow + FINISH] = finishS;
    }

    double remainingBytes(int flow, double nowS) {
        return settledRate(flow) == 0 ? finishS(flow) : (finishS(flow) - nowS) * settledRate(flow);
    }

    /** The link whose level sets the rate, unless the limit does. */
    int bottleneck(int flow) {
        return (int) (shares[SHARES * flow + 1] >> Integer.SIZE);
    }

    void setBottleneck(int flow, int link) {
        shares[SHARES * flow + 1] = (long) link << Integer.SIZE | weight(flow);
    }

    int strandWeight(int flow) {
        return integers[INTEGERS * flow + STRAND] >> 1;
    }

    /** Of all its strands. */
    int weight(int flow) {
        return (int) shares[SHARES * flow + 1];
    }

    void setWeight(int flow, int weight) {
        shares[SHARES * flow + 1] = (long) bottleneck(flow) << Integer.SIZE | weight;
    }

    /** Whether its rate has changed since the last solve. */
    boolean changed(int flow) {
        return (integers[INTEGERS * flow + STRAND] & 1) != 0;
    }

    void setChanged(int flow, boolean changed) {
        integers[INTEGERS * flow + STRAND] = strandWeight(flow) << 1 | (changed ? 1 : 0);
    }

    int heapPosition(int flow) {
        return integers[INTEGERS * flow + HEAP_POSITION];
    }

    void setHeapPosition(int flow, int position) {
        integers[INTEGERS * flow + HEAP_POSITION] = position;
    }

    private int takeId() {
        if (free.size() > 0) {
            return free.removeLast();
        }
        if (count == path.length) {
            int size = count + count / 2;
            shares = Arrays.copyOf(shares, size * SHARES);
            numbers = Arrays.copyOf(numbers, size * NUMBERS);
            integers = Arrays.copyOf(integers, size * INTEGERS);
            path = Arrays.copyOf(path, size);
            onEnd = Arrays.copyOf(onEnd, size);
        }
        return count++;
    }
}
