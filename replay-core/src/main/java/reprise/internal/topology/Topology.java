package reprise.internal.topology;

/**
 * The shape of a network. It never changes, and threads may share it.
 *
 * <p>Each direction of a cable is a link of its own. Links join vertices: routers are vertices 0 to {@code routers() -
 * 1}, and node n is vertex {@code routers() + n}, unless the network is {@link #direct}.
 */
public interface Topology {
    /** The machine file's name for it, such as "fat-tree". */
    String kind();

    /** Its shape in a few words, for reports. */
    String description();

    int nodes();

    int routers();

    /** The bound of link ids. Some ids may be unused, as at the open end of an axis. */
    int links();

    boolean exists(int link);

    int from(int link);

    int to(int link);

    LinkClass linkClass(int link);

    /** Whether nodes feed their router's links directly, with no host link, as on a torus. */
    boolean direct();

    /** The router of a node's first NIC. */
    int routerOf(int node);

    /** The unit above the router that a job would like to stay in: a dragonfly group, a subtree, a Tofu unit. */
    int groupOf(int node);

    int groups();

    /** The links between routers on a minimal route between two nodes' first NICs, faults aside. */
    int hops(int sourceNode, int destinationNode);
}
