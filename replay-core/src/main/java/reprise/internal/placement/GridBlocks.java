package reprise.internal.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts the application's grid into blocks and fills nodes block by block, so that less of a stencil's surface leaves
 * each node. With no block given it nests them: a block for each group holds one for each router, and so for nodes.
 */
record GridBlocks() implements Mapping {
    @Override
    public String usage() {
        return "grid[:SHAPE[:BLOCK]]";
    }

    @Override
    public String description() {
        return "the ranks' grid in compact blocks, one for each node, router and group";
    }

    @Override
    public int[] map(Request request, JobNodes job) {
        Shape grid = request.rankGrid();
        List<Shape> blocks = request.has(1) ? given(request, grid) : nested(request, job, grid);
        long[] keys = new long[request.ranks()];
        for (int rank = 0; rank < keys.length; rank++) {
            int[] at = grid.coordinates(rank);
            long stride = 1;
            for (Shape block : blocks) {
                for (int axis = 0; axis < at.length; axis++) {
                    keys[rank] += stride * (at[axis] % block.lengths()[axis]);
                    stride *= block.lengths()[axis];
                    at[axis] /= block.lengths()[axis];
                }
            }
        }
        return Orders.fill(Orders.rising(keys), job.ranksPerNode(request.ranks()));
    }

    /** Innermost first, each counted in blocks of the one before. */
    private static List<Shape> given(Request request, Shape grid) {
        Shape block = request.shape(1);
        int[] count = new int[grid.axes()];
        for (int axis = 0; axis < count.length; axis++) {
            if (block.axes() != grid.axes() || grid.lengths()[axis] % block.lengths()[axis] != 0) {
                throw request.error("needs a block that divides the grid on every axis");
            }
            count[axis] = grid.lengths()[axis] / block.lengths()[axis];
        }
        return List.of(block, new Shape(count));
    }

    /** One prime factor at a time, on the axis where the block is thinnest, so that every size on the way is compact. */
    private static List<Shape> nested(Request request, JobNodes job, Shape grid) {
        var topology = request.pool().topology();
        int perNode = job.ranksPerNode(request.ranks());
        int router = topology.routerOf(job.nodes()[0]);
        int group = topology.groupOf(job.nodes()[0]);
        long perRouter = perNode
                * Arrays.stream(job.nodes())
                        .filter(n -> topology.routerOf(n) == router)
                        .count();
        long perGroup = perNode
                * Arrays.stream(job.nodes())
                        .filter(n -> topology.groupOf(n) == group)
                        .count();
        List<Shape> blocks = new ArrayList<>();
        int[] size = new int[grid.axes()];
        Arrays.fill(size, 1);
        for (long target : new long[] {perNode, perRouter, perGroup, grid.cells()}) {
            while (target % new Shape(size).cells() == 0) {
                int missing = (int) (target / new Shape(size).cells());
                int axis = -1;
                int factor = 1;
                for (int other = 0; other < size.length; other++) {
                    int common = leastCommonFactor(missing, grid.lengths()[other] / size[other]);
                    if (common > 1 && (axis < 0 || size[other] * common < size[axis] * factor)) {
                        axis = other;
                        factor = common;
                    }
                }
                if (axis < 0) {
                    break;
                }
                int[] step = new int[size.length];
                Arrays.fill(step, 1);
                step[axis] = factor;
                size[axis] *= factor;
                blocks.add(new Shape(step));
            }
        }
        return blocks;
    }

    private static int leastCommonFactor(int one, int other) {
        for (int factor = 2; factor <= Math.min(one, other); factor++) {
            if (one % factor == 0 && other % factor == 0) {
                return factor;
            }
        }
        return 1;
    }
}
