package reprise.internal.engine.network.flows;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import reprise.internal.engine.network.VirtualChannels;

/**
 * Progressive filling with buffers. All flows speed up together until a link is full, which fixes the level of those on
 * it. What such a flow could bring to that link faster than it passes piles up in the buffer before it, and then in the
 * one before that. A buffer that fills takes in packets only as fast as the flows that fill it drain, and its link serves
 * all flows alike, so it fixes every flow that shares it at the same level. Those pile up in their turn.
 *
 * <p>Levels are bytes a second for one unit of weight.
 */
final class BackPressure {
    /** A buffer counts as full if so many times its size piles up before it: it is then full for over half the time. */
    static final double FULL = 2;

    private static final Buffer[] NO_BUFFERS = {};

    /** A link, or a limit of a node. */
    static final class Pipe {
        private final double bytesPerS;
        private final double bufferBytes;
        private final int heading;
        private final List<Way> ways = new ArrayList<>(2);
        private Buffer[] buffers = NO_BUFFERS;
        private double freeBytesPerS;
        /** Of the flows that are not fixed yet. */
        private long weight;

        private double key;

        /** @param bufferBytes at its far end, for each virtual channel; 0 if it has none */
        Pipe(double bytesPerS, double bufferBytes, int heading) {
            this.bytesPerS = bytesPerS;
            this.bufferBytes = bufferBytes;
            this.heading = heading;
        }

        private double share() {
            return freeBytesPerS / (double) weight;
        }

        private Buffer buffer(int channel) {
            while (buffers.length <= channel) {
                buffers = Arrays.copyOf(buffers, buffers.length + 1);
                buffers[buffers.length - 1] = new Buffer(this);
            }
            return buffers[channel];
        }
    }

    /** One virtual channel of a pipe. */
    private static final class Buffer {
        final Pipe pipe;
        double piledBytes;
        double flowBytesPerS;
        /** The level that it holds its flows to, if it is full. */
        double pace = Double.POSITIVE_INFINITY;

        Buffer(Pipe pipe) {
            this.pipe = pipe;
        }
    }

    /** The buffers that a flow passes, in order. */
    static final class Way {
        int weight;
        double backlogBytes;
        /** 0 until it is fixed. */
        double level;
        /** Whether a buffer fixed it, and not a link. */
        boolean held;

        private final Buffer[] buffers;

        Way(Pipe[] pipes) {
            buffers = new Buffer[pipes.length];
            int channel = 0;
            int heading = VirtualChannels.EDGE;
            for (int hop = 0; hop < pipes.length; hop++) {
                channel = VirtualChannels.next(channel, heading, pipes[hop].heading);
                heading = pipes[hop].heading;
                buffers[hop] = pipes[hop].buffer(channel);
            }
        }

        /** The lowest level that a buffer on it was found to allow. */
        double pace() {
            double pace = Double.POSITIVE_INFINITY;
            for (Buffer buffer : buffers) {
                pace = Math.min(pace, buffer.pace);
            }
            return pace;
        }

        /** How long a packet waits behind the queues that were found on it. */
        double queueS() {
            double queueS = 0;
            for (Buffer buffer : buffers) {
                queueS += buffer.piledBytes > 0
                        ? Math.min(buffer.piledBytes, buffer.pipe.bufferBytes) / buffer.flowBytesPerS
                        : 0;
            }
            return queueS;
        }

        private int hopOf(Pipe pipe) {
            int hop = 0;
            while (buffers[hop].pipe != pipe) {
                hop++;
            }
            return hop;
        }
    }

    private final List<Pipe> used = new ArrayList<>();
    private final PriorityQueue<Pipe> tightest = new PriorityQueue<>((a, b) -> Double.compare(a.key, b.key));
    private final ArrayDeque<Buffer> filled = new ArrayDeque<>();

    /** Whether it knows of no flow, and so of no queue. */
    boolean isEmpty() {
        return used.isEmpty();
    }

    void clear() {
        for (Pipe pipe : used) {
            pipe.ways.clear();
            for (Buffer buffer : pipe.buffers) {
                buffer.piledBytes = 0;
                buffer.flowBytesPerS = 0;
                buffer.pace = Double.POSITIVE_INFINITY;
            }
        }
        used.clear();
    }

    /** @param backlogBytes what its source has yet to send this way */
    void add(Way way, int weight, double backlogBytes) {

        way.weight = weight;
        way.backlogBytes = backlogBytes;
        way.level = 0;
        for (Buffer buffer : way.buffers) {
            Pipe pipe = buffer.pipe;
            if (pipe.ways.isEmpty()) {
                used.add(pipe);
                pipe.freeBytesPerS = pipe.bytesPerS;
            }
            pipe.ways.add(way);
            pipe.weight += weight;
        }
    }

    void solve() {
        for (Pipe pipe : used) {
            pipe.key = pipe.share();
            tightest.add(pipe);
        }
        for (Pipe pipe = tightest.poll(); pipe != null; pipe = tightest.poll()) {
            if (pipe.weight > 0 && pipe.share() > pipe.key) {
                pipe.key = pipe.share();
                tightest.add(pipe);
            } else if (pipe.weight > 0) {
                fill(pipe);
            }
        }
    }

    private void fill(Pipe pipe) {
        for (Way way : pipe.ways) {
            if (way.level == 0) {
                fix(way, way.hopOf(pipe), pipe.key, false);
            }
        }
        for (Buffer full = filled.poll(); full != null; full = filled.poll()) {
            for (Way way : full.pipe.ways) {
                if (way.level == 0 && way.buffers[way.hopOf(full.pipe)] == full) {
                    fix(way, way.hopOf(full.pipe), pipe.key, true);
                }
            }
        }
    }

    private void fix(Way way, int at, double level, boolean held) {
        way.level = level;
        way.held = held;
        double supply = at == 0 ? level : Double.POSITIVE_INFINITY;
        for (int hop = 0; hop < way.buffers.length; hop++) {
            Buffer buffer = way.buffers[hop];
            if (hop < at) {
                supply = Math.min(supply, buffer.pipe.share());
            }
            buffer.flowBytesPerS += way.weight * level;
            buffer.pipe.freeBytesPerS -= way.weight * level;
            buffer.pipe.weight -= way.weight;
        }
        double pileBytes = way.backlogBytes * (1 - level / supply);
        for (int hop = at - 1; hop >= 0 && pileBytes > 1 && way.buffers[hop].pipe.bufferBytes > 0; hop--) {
            Buffer buffer = way.buffers[hop];
            double roomBytes = Math.max(0, buffer.pipe.bufferBytes - buffer.piledBytes);
            buffer.piledBytes += pileBytes;
            pileBytes -= roomBytes;
            if (buffer.piledBytes > FULL * buffer.pipe.bufferBytes && buffer.pace > level) {
                buffer.pace = level;
                filled.add(buffer);
            }
        }
    }
}
