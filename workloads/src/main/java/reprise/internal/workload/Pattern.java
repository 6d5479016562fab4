package reprise.internal.workload;

import java.util.Optional;
import reprise.internal.trace.TraceBuilder;

/** A communication pattern at one size. To add one, implement this and list it in {@link Workloads}. */
interface Pattern {
    /** Writes one iteration of one rank. Ranks are written from several threads at once. */
    void iterate(RankProgram program, int iteration);

    /** The mean number of events and block sizes that a rank has in an iteration, at most. */
    double entriesPerRank();

    /** The grid that the ranks lie on, if they do. */
    default Optional<Grid> grid() {
        return Optional.empty();
    }

    /** Adds the communicators and notes that the pattern needs. */
    default void prepare(TraceBuilder builder) {}
}
