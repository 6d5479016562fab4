package reprise.internal.placement;

/**
 * Where a job's ranks run.
 *
 * @param name what reports call it
 * @param nodes the node of each rank; not to be changed
 * @param grid the X, Y and Z of the virtual torus that the ranks' nodes fill with x fastest; empty if there is none
 */
public record Placement(String name, int[] nodes, int[] grid) {
    public Placement(String name, int[] nodes) {
        this(name, nodes, new int[0]);
    }
}
