package reprise.internal.workload;

import java.util.Optional;
import reprise.internal.trace.Event;
import reprise.internal.trace.Operation;
import reprise.internal.trace.TraceBuilder;

/** A conjugate-gradient step: a halo exchange for the matrix-vector product, then two dot products. */
final class Solver implements Pattern {
    private static final int DOT_PRODUCTS = 2;

    private final Halo halo;

    Solver(Parameters parameters) {
        halo = new Halo(parameters);
    }

    @Override
    public void iterate(RankProgram program, int iteration) {
        halo.iterate(program, iteration);
        for (int product = 0; product < DOT_PRODUCTS; product++) {
            program.collective(Operation.ALLREDUCE, 0, Double.BYTES, Event.NO_SIZES);
        }
    }

    @Override
    public double entriesPerRank() {
        return halo.entriesPerRank() + DOT_PRODUCTS;
    }

    @Override
    public Optional<Grid> grid() {
        return halo.grid();
    }

    @Override
    public void prepare(TraceBuilder builder) {
        halo.prepare(builder);
    }
}
