package reprise.internal.engine.flow;

import java.util.Arrays;

/**
 * The flows on each of the solver's links. Most links have few, and a replay waits mostly for memory, so those lie beside
 * the link's counts.
 *
 * <p>A link with more has a list until it is empty again. A flow that leaves it leaves a hole for the next to come, since
 * moving another there would mean fetching that one to tell it.
 */
final class Members {
    private static final int STRIDE = 8;
    private static final int COUNT = 0;
    private static final int WEIGHT = 1;
    private static final int STRANDS = 2;

    /** The flows from here on; or, for a link with a list, the complement of its length, and then its first hole. */
    private static final int FIRST = 3;

    private static final int FIRST_HOLE = 4;
    private static final int BESIDE = STRIDE - FIRST;

    /** Holes are negative, and each is the complement of the place of the next. This is the last. */
    private static final int NO_HOLE = Integer.MIN_VALUE;

    private int[] cells = new int[64 * STRIDE];
    private int[][] lists = new int[64][];

    void makeRoom(int links) {
        cells = Arrays.copyOf(cells, STRIDE * links);
        lists = Arrays.copyOf(lists, links);
    }

    int count(int link) {
        return cells[STRIDE * link + COUNT];
    }

    int weight(int link) {
        return cells[STRIDE * link + WEIGHT];
    }

    int strands(int link) {
        return cells[STRIDE * link + STRANDS];
    }

    void addStrand(int link, int weight) {
        int at = STRIDE * link;
        cells[at + WEIGHT] = Math.addExact(cells[at + WEIGHT], weight);
        cells[at + STRANDS]++;
    }

    /** Adds a flow of one strand, and returns its place. */
    int add(int link, int flow, int weight) {
        addStrand(link, weight);
        int at = STRIDE * link;
        int count = cells[at + COUNT]++;
        if (count < BESIDE && cells[at + FIRST] >= 0) {
            cells[at + FIRST + count] = flow;
            return count;
        }
        return addToList(link, flow);
    }

    /** Returns how many flows are left. */
    int remove(int link, int flow, int place, int strands, int weight) {
        int at = STRIDE * link;
        cells[at + WEIGHT] -= weight;
        cells[at + STRANDS] -= strands;
        int count = --cells[at + COUNT];
        if (count == 0) {
            cells[at + FIRST] = 0;
        } else if (cells[at + FIRST] >= 0) {
            int own = at + FIRST;
            while (cells[own] != flow) {
                own++;
            }
            cells[own] = cells[at + FIRST + count];
        } else {
            removeFromList(link, flow, place);
        }
        return count;
    }

    /** Writes a link's flows into an array that has room for one more. */
    void copy(int link, int[] into, Flows flows) {
        int at = STRIDE * link;
        int count = cells[at + COUNT];
        if (cells[at + FIRST] >= 0) {
            for (int i = 0; i < count; i++) {
                into[i] = cells[at + FIRST + i];
            }
            return;
        }
        int[] list = dense(link, flows);
        for (int place = 0, found = 0; found < count; place++) {
            into[found] = list[place];
            found += ~list[place] >>> 31;
        }
    }

    /** The flow at about that share of the way through a link's list, which it must have. */
    int sample(int link, double share, Flows flows) {
        int[] list = dense(link, flows);
        int length = ~cells[STRIDE * link + FIRST];
        int place = (int) (share * length);
        while (list[place] < 0) {
            place = place + 1 < length ? place + 1 : 0;
        }
        return list[place];
    }

    private int addToList(int link, int flow) {
        int at = STRIDE * link;
        int[] list = lists[link];
        if (cells[at + FIRST] >= 0) {
            if (list == null) {
                list = new int[4 * BESIDE];
                lists[link] = list;
            }
            System.arraycopy(cells, at + FIRST, list, 0, BESIDE);
            cells[at + FIRST] = ~BESIDE;
            cells[at + FIRST_HOLE] = NO_HOLE;
        }
        int place;
        if (cells[at + FIRST_HOLE] != NO_HOLE) {
            place = ~cells[at + FIRST_HOLE];
            cells[at + FIRST_HOLE] = list[place];
        } else {
            place = ~cells[at + FIRST]--;
            if (place == list.length) {
                list = Arrays.copyOf(list, 2 * place);
                lists[link] = list;
            }
        }
        list[place] = flow;
        return place;
    }

    private void removeFromList(int link, int flow, int place) {
        int[] list = lists[link];
        int own = place;
        if (own < BESIDE) {
            // It may have moved before there was a list.
            own = 0;
            while (list[own] != flow) {
                own++;
            }
        }
        list[own] = cells[STRIDE * link + FIRST_HOLE];
        cells[STRIDE * link + FIRST_HOLE] = ~own;
    }

    /** A link's list, closed up if it was mostly holes. */
    private int[] dense(int link, Flows flows) {
        int at = STRIDE * link;
        int[] list = lists[link];
        int count = cells[at + COUNT];
        int last = ~cells[at + FIRST] - 1;
        if (last > 4 * count + 16) {
            for (int place = 0; place < count; place++) {
                if (list[place] < 0) {
                    while (list[last] < 0) {
                        last--;
                    }
                    list[place] = list[last--];
                    flows.moved(list[place], link, place);
                }
            }
            cells[at + FIRST] = ~count;
            cells[at + FIRST_HOLE] = NO_HOLE;
        }
        return list;
    }
}
