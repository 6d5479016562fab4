package reprise.internal.engine.clock;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Actions by time, equal times in the order of scheduling. Ranks that run in step set thousands of timers for the same
 * few times, so an action joins the batch of a recent one with its time if there is one, and the heap holds batches.
 */
public final class Timers {
    private static final int SLOT_BITS = 28;
    private static final int RECENT_BITS = 10;

    private final Heap heap = new Heap();

    // By the heap's slot: a batch's first action, any others, and its sequence number with the slot below it.
    private Runnable[] firsts = {};
    private @Nullable Actions[] others = {};
    private long[] tickets = {};
    private long batches;

    /** The tickets of the batches that have one time. */
    private long[] tied = new long[8];

    // By a hash of the time: the batch that was begun last.
    private final double[] recentS = new double[1 << RECENT_BITS];
    private final int[] recentSlot = new int[1 << RECENT_BITS];

    public Timers() {
        Arrays.fill(recentS, Double.NaN);
    }

    public double firstS() {
        return heap.firstKey();
    }

    public void add(double timeS, Runnable action) {
        int recent = hash(timeS);
        if (recentS[recent] == timeS) {
            Actions batch = others[recentSlot[recent]];
            if (batch == null) {
                batch = new Actions();
                others[recentSlot[recent]] = batch;
            }
            batch.add(action);
            return;
        }
        int slot = heap.add(timeS);
        if (slot >= firsts.length) {
            firsts = Arrays.copyOf(firsts, heap.capacity());
            others = Arrays.copyOf(others, heap.capacity());
            tickets = Arrays.copyOf(tickets, heap.capacity());
        }
        firsts[slot] = action;
        tickets[slot] = (batches++ << SLOT_BITS) | slot;
        recentS[recent] = timeS;
        recentSlot[recent] = slot;
    }

    /** Hands over the actions that are due by then. */
    public void takeDue(double timeS, Actions due) {
        while (heap.firstKey() <= timeS) {
            takeFirst(due);
        }
    }

    private void takeFirst(Actions due) {
        double timeS = heap.firstKey();
        if (recentS[hash(timeS)] == timeS) {
            recentS[hash(timeS)] = Double.NaN;
        }
        int slot = heap.removeFirst();
        if (heap.firstKey() != timeS) {
            take(slot, due);
            return;
        }
        int count = 0;
        tied[count++] = tickets[slot];
        while (heap.firstKey() == timeS) {
            if (count == tied.length) {
                tied = Arrays.copyOf(tied, 2 * count);
            }
            tied[count++] = tickets[heap.removeFirst()];
        }
        Arrays.sort(tied, 0, count);
        for (int i = 0; i < count; i++) {
            take((int) tied[i] & ((1 << SLOT_BITS) - 1), due);
        }
    }

    private void take(int slot, Actions due) {
        due.add(firsts[slot]);
        Actions batch = others[slot];
        if (batch != null) {
            due.addAll(batch);
            others[slot] = null;
        }
    }

    private static int hash(double timeS) {
        return (int) ((Double.doubleToRawLongBits(timeS) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - RECENT_BITS));
    }
}
