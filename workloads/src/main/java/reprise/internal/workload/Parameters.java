package reprise.internal.workload;

import java.util.List;
import reprise.internal.base.InputException;
import reprise.internal.trace.Event;
import reprise.internal.trace.TraceBuilder;

/**
 * What sizes a generated workload.
 *
 * @param bytes of each message, or of each rank's block in a collective
 * @param computeNs what each rank computes in an iteration
 * @param shape the sides of the grid of ranks, x first; empty for the most even grid
 */
public record Parameters(int ranks, int iterations, long bytes, long computeNs, long seed, List<Integer> shape) {
    public static final int DEFAULT_ITERATIONS = 10;
    public static final long DEFAULT_BYTES = 64 << 10;

    public Parameters {
        require(
                ranks >= 1 && ranks <= TraceBuilder.MAX_RANKS,
                "a workload has 1 to " + TraceBuilder.MAX_RANKS + " ranks");
        require(iterations >= 1, "a workload has at least one iteration");
        require(bytes >= 0 && bytes <= Event.MAX_BYTES, "a message has 0 bytes to 1 PiB");
        require(computeNs >= 0, "the compute time cannot be negative");
        shape = List.copyOf(shape);
    }

    /** With no computing, seed 1 and the most even grid. */
    public Parameters(int ranks, int iterations, long bytes) {
        this(ranks, iterations, bytes, 0, 1, List.of());
    }

    private static void require(boolean valid, String rule) {
        if (!valid) {
            throw new InputException(rule);
        }
    }
}
