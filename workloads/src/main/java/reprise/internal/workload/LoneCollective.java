package reprise.internal.workload;

import java.util.Arrays;
import reprise.internal.trace.Event;
import reprise.internal.trace.Operation;

/** One collective on the world, with equal blocks and rank 0 as its root. */
final class LoneCollective implements Pattern {
    private final Operation operation;
    private final Parameters parameters;
    private final long bytes;
    private final long[] sizes;

    LoneCollective(Operation operation, Parameters parameters) {
        this.operation = operation;
        this.parameters = parameters;
        int lists = switch (operation) {
            case ALLTOALLV, ALLTOALLW -> 2;
            case GATHERV, SCATTERV, ALLGATHERV, REDUCE_SCATTER -> 1;
            default -> 0;
        };
        sizes = new long[lists * parameters.ranks()];
        Arrays.fill(sizes, parameters.bytes());
        if (lists == 2) {
            // All that the rank sends. Through a double, too much stays too much rather than wrapping round.
            bytes = (long) ((double) parameters.bytes() * parameters.ranks());
        } else {
            bytes = operation == Operation.BARRIER ? 0 : parameters.bytes();
        }
    }

    @Override
    public void iterate(RankProgram program, int iteration) {
        program.compute(parameters.computeNs());
        program.collective(operation, 0, bytes, operation.rooted() && program.rank() != 0 ? Event.NO_SIZES : sizes);
    }

    @Override
    public double entriesPerRank() {
        return operation.rooted() ? 2 : 1 + sizes.length;
    }
}
