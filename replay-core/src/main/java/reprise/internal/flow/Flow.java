package reprise.internal.flow;

import org.jspecify.annotations.Nullable;

/** Bytes that cross some links together, at one rate. Each instance flows once; {@link #run} is for its end. */
public abstract class Flow implements Runnable {
    static final Link[] NO_LINKS = new Link[0];
    /** Fills vacant entries, so that they keep no ended flow alive. */
    static final Flow NONE = new Flow() {
        @Override
        public void run() {}
    };

    Link[] links = NO_LINKS;
    /** The rate that it would have alone. */
    double limitBytesPerS;
    /** The least of its limit and its links' levels. */
    double rateBytesPerS;
    /** The link whose level sets the rate, unless the limit does. */
    @Nullable
    Link bottleneck;

    /** The rate that {@code finishS} was worked out with; 0 before the first solve. */
    double settledBytesPerS;
    /** When it will end; before the first solve, its size in bytes. */
    double finishS;

    int heapIndex = -1;
    boolean changed;
    boolean ended;

    public final double rateBytesPerS() {
        return rateBytesPerS;
    }

    final double remainingBytes(double nowS) {
        return settledBytesPerS == 0 ? finishS : (finishS - nowS) * settledBytesPerS;
    }
}
