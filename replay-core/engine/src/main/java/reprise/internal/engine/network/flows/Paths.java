package reprise.internal.engine.network.flows;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.engine.network.Nics;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.network.UsageMeter;
import reprise.internal.machine.Machine;
import reprise.internal.machine.routing.LinkQueues;
import reprise.internal.machine.routing.Route;
import reprise.internal.machine.routing.Routing;
import reprise.internal.machine.topology.LinkClass;

/**
 * Turns routes into the solver's flows. A link is given to the solver when traffic first reaches it, so a small job on
 * a large machine stays cheap.
 */
class Paths implements LinkQueues {
    // What is kept of each of the solver's links, side by side.
    private static final int FACTS = 4;
    private static final int BYTES_PER_S = 0;
    private static final int LATENCY_S = 1;
    /** 1 for a link between routers, else 0. */
    private static final int HOPS = 2;

    private static final int CARRIED_BYTES = 3;

    /** The route that was found last. */
    final Route route = new Route();

    private final Machine machine;
    private final MaxMinSolver solver;
    private final Agenda agenda;
    private final UsageMeter meter;
    private final Routing routing;
    private final double nodeBytesPerS;
    // The solver's link for each link of the fabric, and for each node's own limits; 0 until there is one.
    private final int[] ofFabricLink;
    private final int[] injection;
    private final int[] ejection;
    private double[] facts = new double[64 * FACTS];
    // The way that was found last.
    private int[] shared = new int[16];
    private int sharedCount;
    private double wayLatencyS;
    private double wayBytesPerS;

    Paths(Machine machine, MaxMinSolver solver, Agenda agenda, UsageMeter meter, long seed) {
        this.machine = machine;
        this.solver = solver;
        this.agenda = agenda;
        this.meter = meter;
        ofFabricLink = new int[machine.topology().links()];
        nodeBytesPerS = Nics.of(machine).nodeBytesPerS();
        int nodes = machine.topology().nodes();
        injection = new int[Double.isFinite(nodeBytesPerS) ? nodes : 0];
        ejection = new int[injection.length];
        solver.addLink(1); // Link 0, which stands for every link that has carried nothing.
        routing = machine.newRouting(this, seed);
    }

    @Override
    public int queuedOn(int link) {
        return solver.strandsOn(ofFabricLink[link]);
    }

    boolean spreads(Port source, Port destination) {
        return routing.spreads(source.node(), destination.node());
    }

    /** Finds a way between two nodes, books the bytes on it, and returns its first link. */
    int route(Port source, Port destination, double bytes) {
        route.clear();
        routing.route(source.node(), source.nic(), destination.node(), destination.nic(), route);
        int length = route.length();
        if (length + 2 > shared.length) {
            shared = new int[2 * length];
        }
        int count = 0;
        double hops = 0;
        double latencyS = 0;
        double peakBytesPerS = nodeBytesPerS;
        for (int i = 0; i < length; i++) {
            int link = solverLink(route.link(i));
            int at = FACTS * link;
            facts[at + CARRIED_BYTES] += bytes;
            latencyS += facts[at + LATENCY_S];
            hops += facts[at + HOPS];
            if (facts[at + BYTES_PER_S] < peakBytesPerS) {
                peakBytesPerS = facts[at + BYTES_PER_S];
            }
            if (sharesRouterLinks() || facts[at + HOPS] == 0) {
                shared[count++] = link;
            }
        }
        if (injection.length > 0) {
            shared[count++] = nodeLink(injection, source.node(), nodeBytesPerS);
            shared[count++] = nodeLink(ejection, destination.node(), nodeBytesPerS);
        }
        sharedCount = count;
        wayLatencyS = latencyS;
        wayBytesPerS = bytes > 0 ? peakBytesPerS : Double.POSITIVE_INFINITY;
        meter.routed(agenda.nowS(), bytes, hops, route.detour(), routing.meanBias());
        return length > 0 ? route.link(0) : -1;
    }

    /** Whether messages meet on the links between routers. */
    boolean sharesRouterLinks() {
        return true;
    }

    /** The copies of those links that a message on several routes needs if they do not. */
    @Nullable
    OwnLinks ownLinks() {
        return null;
    }

    /** Adds a message's own copies of the links between routers to the way that was found last. */
    void addOwnLinks(OwnLinks own) {

        for (int i = 0; i < route.length(); i++) {
            int at = FACTS * ofFabricLink[route.link(i)];
            if (facts[at + HOPS] != 0) {
                shared[sharedCount++] = own.take(route.link(i), facts[at + BYTES_PER_S]);
            }
        }
    }

    /** Gives a passage the way that was found last. */
    void assign(Passage passage, int weight) {
        passage.latencyS = wayLatencyS;
        passage.peakBytesPerS = wayBytesPerS;
        if (wayBytesPerS < Double.POSITIVE_INFINITY) {
            passage.flow = solver.addFlow(shared, sharedCount, wayBytesPerS, weight);
        }
    }

    /** Whether a passage has the way that was found last. */
    boolean wasTakenBy(Passage passage) {
        return passage.latencyS == wayLatencyS
                && passage.peakBytesPerS == wayBytesPerS
                && solver.hasPath(passage.flow, shared, sharedCount);
    }

    /** Books more bytes, or fewer, on a flow's way than it was found for at that time. */
    void book(int flow, double bytes, boolean detour, double timeS) {
        int[] path = solver.path(flow);
        double hops = 0;
        for (int hop = 1; hop <= path[0]; hop++) {
            int at = FACTS * path[hop];
            if (at < facts.length) {
                facts[at + CARRIED_BYTES] += bytes;
                hops += facts[at + HOPS];
            }
        }
        meter.carried(timeS, bytes, hops, detour);
    }

    /** Whether nothing holds a flow back but its first link, its node or its own limit. */
    boolean isHeldAtSource(int flow, Port source) {
        int link = solver.bottleneck(flow);
        return link < 0 || link == solver.path(flow)[1] || (injection.length > 0 && link == injection[source.node()]);
    }

    /** By link of the fabric. */
    void addCarriedBytes(double[] bytes) {
        for (int link = 0; link < bytes.length; link++) {
            bytes[link] += facts[FACTS * ofFabricLink[link] + CARRIED_BYTES];
        }
    }

    private int solverLink(int fabricLink) {
        int link = ofFabricLink[fabricLink];
        return link != 0 ? link : addFabricLink(fabricLink);
    }

    private int addFabricLink(int fabricLink) {
        double bytesPerS = machine.packets().usableBytesPerS(fabricLink);
        int link = solver.addLink(bytesPerS);
        int at = FACTS * link;
        if (at >= facts.length) {
            facts = Arrays.copyOf(facts, 2 * at);
        }
        facts[at + BYTES_PER_S] = bytesPerS;
        facts[at + LATENCY_S] = machine.fabric().latencyS(fabricLink);
        facts[at + HOPS] = machine.topology().linkClass(fabricLink) == LinkClass.HOST ? 0 : 1;
        ofFabricLink[fabricLink] = link;
        return link;
    }

    private int nodeLink(int[] links, int node, double bytesPerS) {
        if (links[node] == 0) {
            links[node] = solver.addLink(bytesPerS);
        }
        return links[node];
    }
}
