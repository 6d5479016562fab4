package reprise.internal.workload;

import java.util.Optional;

/** A sweep from each corner of a 2D grid in turn: a rank receives from upwind, computes, and sends downwind. */
final class Wavefront implements Pattern {
    private static final int CORNERS = 4;

    private final Parameters parameters;
    private final Grid grid;

    Wavefront(Parameters parameters) {
        this.parameters = parameters;
        grid = Grid.of(parameters, 2);
    }

    @Override
    public void iterate(RankProgram program, int iteration) {
        int rank = program.rank();
        for (int corner = 0; corner < CORNERS; corner++) {
            for (int axis = 0; axis < 2; axis++) {
                if (grid.hasNeighbour(rank, axis, -wind(corner, axis))) {
                    program.recv(grid.neighbour(rank, axis, -wind(corner, axis)), corner);
                }
            }
            // Four parts that add up to the whole, to the nanosecond.
            program.compute((parameters.computeNs() + corner) / CORNERS);
            for (int axis = 0; axis < 2; axis++) {
                if (grid.hasNeighbour(rank, axis, wind(corner, axis))) {
                    program.send(grid.neighbour(rank, axis, wind(corner, axis)), corner, parameters.bytes());
                }
            }
        }
    }

    @Override
    public double entriesPerRank() {
        return 4 * CORNERS;
    }

    @Override
    public Optional<Grid> grid() {
        return Optional.of(grid);
    }

    private static int wind(int corner, int axis) {
        return (corner >> axis & 1) == 0 ? 1 : -1;
    }
}
