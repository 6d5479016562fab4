package reprise.internal.engine.flow;

import java.util.Arrays;
import reprise.internal.engine.clock.Heap;

/** Links by a key that is not negative, the lowest on top. */
final class LinkHeap {
    private final Heap heap = new Heap();
    private Link[] bySlot = {};

    boolean isEmpty() {
        return heap.size() == 0;
    }

    double firstKey() {
        return heap.firstKey();
    }

    Link first() {
        return bySlot[heap.slotAt(0)];
    }

    void add(Link link, double key) {
        int slot = heap.add(key);
        if (slot >= bySlot.length) {
            bySlot = Arrays.copyOf(bySlot, heap.capacity());
        }
        bySlot[slot] = link;
    }

    Link removeFirst() {
        return bySlot[heap.removeFirst()];
    }
}
