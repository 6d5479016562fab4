package reprise.internal.network;

import java.util.ArrayDeque;

/**
 * A message that adaptive routing may spread. Hardware routes each packet; here the message is cut into equal chunks,
 * and each is routed when it starts. The message has arrived when its last chunk has.
 */
final class ChunkedTransfer extends Transfer {
    /** Longer messages get larger chunks: this many are enough to even out their routes. */
    private static final int MOST_CHUNKS = 256;

    /** A bound on chunks in flight. The messages that wait for it take turns, a chunk at a time. */
    static final class Window {
        private final ArrayDeque<ChunkedTransfer> waiting = new ArrayDeque<>(2);
        private int room;

        Window(int chunks) {
            room = chunks;
        }

        private void fill() {
            while (room > 0 && !waiting.isEmpty()) {
                ChunkedTransfer next = waiting.removeFirst();
                room--;
                next.startChunk();
                if (next.unstarted > 0) {
                    waiting.addLast(next);
                }
            }
        }
    }

    private final class Chunk extends Passage {
        @Override
        public void run() {
            chunkLeft(this.latencyS);
        }
    }

    private final Port source;
    private final Port destination;
    private final Window window;
    private final double chunkBytes;
    private int unstarted;
    private int unfinished;
    private double arrivalS;

    ChunkedTransfer(Network network, Port source, Port destination, double bytes, Window window, Runnable onArrival) {
        super(network, bytes, onArrival);
        this.source = source;
        this.destination = destination;
        this.window = window;
        unstarted = (int) Math.max(1, Math.min(MOST_CHUNKS, Math.rint(bytes / network.chunkBytes)));
        unfinished = unstarted;
        chunkBytes = bytes / unstarted;
    }

    @Override
    void launch() {
        window.waiting.addLast(this);
        window.fill();
    }

    private void startChunk() {
        unstarted--;
        var chunk = new Chunk();
        network.paths.route(source, destination, chunkBytes, chunk);
        network.flow(chunk, chunkBytes);
    }

    private void chunkLeft(double routeLatencyS) {
        arrivalS = Math.max(arrivalS, network.agenda.nowS() + routeLatencyS);
        window.room++;
        if (--unfinished == 0) {
            network.agenda.soon(this);
        }
        window.fill();
    }

    @Override
    public void run() {
        left(arrivalS + latencyS);
    }
}
