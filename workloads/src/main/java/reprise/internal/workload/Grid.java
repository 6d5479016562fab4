package reprise.internal.workload;

import java.util.Arrays;
import java.util.stream.Collectors;
import reprise.internal.base.InputException;

/** Ranks on a grid, numbered with x fastest. */
final class Grid {
    private final int[] sides;

    private Grid(int[] sides) {
        this.sides = sides;
    }

    /** The given shape, or else the grid whose shortest side is longest, then its next shortest; x is the shortest. */
    static Grid of(Parameters parameters, int dimensions) {
        if (parameters.shape().isEmpty()) {
            int[] sides = new int[dimensions];
            fill(sides, 0, parameters.ranks(), 1);
            return new Grid(sides);
        }
        var grid =
                new Grid(parameters.shape().stream().mapToInt(Integer::intValue).toArray());
        double cells =
                Arrays.stream(grid.sides).asDoubleStream().reduce(1, (product, side) -> product * Math.max(0, side));
        if (grid.sides.length != dimensions || cells != parameters.ranks()) {
            throw new InputException("the shape " + grid + " does not fit: this pattern takes " + dimensions
                    + " sides whose product is " + parameters.ranks());
        }
        return grid;
    }

    /** Factors the cells into ascending sides of at least {@code least}, from this axis on, if that can be done. */
    private static boolean fill(int[] sides, int axis, int cells, int least) {
        int left = sides.length - axis;
        if (left == 1) {
            sides[axis] = cells;
            return cells >= least;
        }
        for (int side = (int) Math.round(Math.pow(cells, 1.0 / left)); side >= least; side--) {
            if (cells % side == 0 && fill(sides, axis + 1, cells / side, side)) {
                sides[axis] = side;
                return true;
            }
        }
        return false;
    }

    int side(int axis) {
        return sides[axis];
    }

    int coordinate(int rank, int axis) {
        return rank / stride(axis) % sides[axis];
    }

    /** Whether a step of +1 or -1 stays on the grid without wrapping round. */
    boolean hasNeighbour(int rank, int axis, int step) {
        int to = coordinate(rank, axis) + step;
        return to >= 0 && to < sides[axis];
    }

    /** The rank that some steps along an axis lead to, wrapping round. */
    int neighbour(int rank, int axis, int steps) {
        int from = coordinate(rank, axis);
        return rank + (Math.floorMod(from + steps, sides[axis]) - from) * stride(axis);
    }

    private int stride(int axis) {
        int stride = 1;
        for (int lower = 0; lower < axis; lower++) {
            stride *= sides[lower];
        }
        return stride;
    }

    @Override
    public String toString() {
        return Arrays.stream(sides).mapToObj(String::valueOf).collect(Collectors.joining("x"));
    }
}
