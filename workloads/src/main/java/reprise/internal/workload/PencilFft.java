package reprise.internal.workload;

import java.util.Optional;
import java.util.stream.IntStream;
import reprise.internal.trace.Communicator;
import reprise.internal.trace.Event;
import reprise.internal.trace.Operation;
import reprise.internal.trace.TraceBuilder;

/** The two transposes of a 3D FFT on pencils: an alltoall within each row of a 2D grid, then within each column. */
final class PencilFft implements Pattern {
    private final Parameters parameters;
    private final Grid grid;

    PencilFft(Parameters parameters) {
        this.parameters = parameters;
        grid = Grid.of(parameters, 2);
    }

    /** After the world come the rows and then the columns. */
    @Override
    public void prepare(TraceBuilder builder) {
        int width = grid.side(0);
        for (int y = 0; y < grid.side(1); y++) {
            builder.addCommunicator(line(y * width, 0));
        }
        for (int x = 0; x < width; x++) {
            builder.addCommunicator(line(x, 1));
        }
    }

    @Override
    public void iterate(RankProgram program, int iteration) {
        int row = 1 + grid.coordinate(program.rank(), 1);
        int column = 1 + grid.side(1) + grid.coordinate(program.rank(), 0);
        program.compute(parameters.computeNs() / 2);
        program.collective(Operation.ALLTOALL, row, parameters.bytes(), Event.NO_SIZES);
        program.compute((parameters.computeNs() + 1) / 2);
        program.collective(Operation.ALLTOALL, column, parameters.bytes(), Event.NO_SIZES);
    }

    @Override
    public double entriesPerRank() {
        return 2;
    }

    @Override
    public Optional<Grid> grid() {
        return Optional.of(grid);
    }

    private Communicator line(int first, int axis) {
        return Communicator.of(IntStream.range(0, grid.side(axis))
                .map(steps -> grid.neighbour(first, axis, steps))
                .toArray());
    }
}
