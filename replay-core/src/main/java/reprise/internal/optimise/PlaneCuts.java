package reprise.internal.optimise;

import java.util.Arrays;

/**
 * Finds the flat cuts of a stencil without knowing its grid. Merging vertices leaves ragged cuts there, which local
 * moves cannot straighten.
 *
 * <p>In a grid, the vertices nearer to one end of an edge than to the other form a half-space. The signed distance from
 * its border is then a coordinate, and a cut at any value of it is a plane. Only heavy edges count, so that corner
 * messages and small collectives do not hide the grid.
 */
final class PlaneCuts {
    /** An edge is heavy from this share of its vertex's heaviest on. */
    private static final float HEAVY = 0.2f;

    private static final int UNREACHED = -1;

    private final int[] start;
    private final int[] target;
    private final int[] queue;
    private final int[] distance;
    private final byte[] half;

    PlaneCuts(Graph graph) {
        int vertices = graph.vertices();
        start = new int[vertices + 1];
        target = new int[graph.arcs()];
        queue = new int[vertices];
        distance = new int[vertices];
        half = new byte[vertices];
        int count = 0;
        for (int vertex = 0; vertex < vertices; vertex++) {
            float heaviest = 0;
            for (int arc = graph.start()[vertex]; arc < graph.start()[vertex + 1]; arc++) {
                heaviest = Math.max(heaviest, graph.weight()[arc]);
            }
            for (int arc = graph.start()[vertex]; arc < graph.start()[vertex + 1]; arc++) {
                if (graph.weight()[arc] >= HEAVY * heaviest) {
                    target[count++] = graph.target()[arc];
                }
            }
            start[vertex + 1] = count;
        }
    }

    /** How many heavy edges a vertex has. */
    int directions(int vertex) {
        return start[vertex + 1] - start[vertex];
    }

    /** All vertices, in rising order of the coordinate along one heavy edge of a vertex. */
    int[] orderAlong(int vertex, int direction) {
        Arrays.fill(distance, UNREACHED);
        queue[0] = vertex;
        queue[1] = target[start[vertex] + direction];
        half[queue[0]] = 0;
        half[queue[1]] = 1;
        int reached = spread(2);
        int[] all = Arrays.copyOf(queue, reached);
        int border = 0;
        for (int member : all) {
            int arc = start[member];
            while (arc < start[member + 1] && half[target[arc]] == half[member]) {
                arc++;
            }
            distance[member] = UNREACHED;
            if (arc < start[member + 1]) {
                queue[border++] = member;
            }
        }
        reached = spread(border);
        int[] order = new int[half.length];
        int count = 0;
        for (int i = reached - 1; i >= 0; i--) {
            if (half[queue[i]] == 0) {
                order[count++] = queue[i];
            }
        }
        for (int i = 0; i < reached; i++) {
            if (half[queue[i]] == 1) {
                order[count++] = queue[i];
            }
        }
        for (int other = 0; other < order.length; other++) {
            if (distance[other] == UNREACHED) {
                order[count++] = other;
            }
        }
        return order;
    }

    /** Breadth first from the head of the queue; a vertex joins the half of whichever reaches it. */
    private int spread(int sources) {
        for (int i = 0; i < sources; i++) {
            distance[queue[i]] = 0;
        }
        int tail = sources;
        for (int head = 0; head < tail; head++) {
            int vertex = queue[head];
            for (int arc = start[vertex]; arc < start[vertex + 1]; arc++) {
                int other = target[arc];
                if (distance[other] == UNREACHED) {
                    distance[other] = distance[vertex] + 1;
                    half[other] = half[vertex];
                    queue[tail++] = other;
                }
            }
        }
        return tail;
    }
}
