package reprise.internal.placement;

/**
 * What an allocation gives a job.
 *
 * @param nodes in the order that mappings and launchers count them
 * @param shape the grid that they fill in that order, if any
 * @param torus whether neighbours in that grid, wrap-around included, are neighbours in the network
 */
public record JobNodes(int[] nodes, Shape shape, boolean torus) {
    JobNodes(int[] nodes) {
        this(nodes, Shape.NONE, false);
    }

    /** The most on any node when the ranks are shared evenly. */
    int ranksPerNode(int ranks) {
        return (ranks + nodes.length - 1) / nodes.length;
    }
}
