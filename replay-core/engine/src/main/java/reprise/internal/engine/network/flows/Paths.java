package reprise.internal.engine.network.flows;

import org.jspecify.annotations.Nullable;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.flow.Link;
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
    /** The route that was found last. */
    final Route route = new Route();

    private final Machine machine;
    private final MaxMinSolver solver;
    private final Agenda agenda;
    private final UsageMeter meter;
    private final Routing routing;
    private final double nodeBytesPerS;

    /** Each has its index for an id. */
    private final @Nullable Link[] ofFabricLink;

    /** For each node its limit out, then its limit in. Each has the complement of its index for an id. */
    private final @Nullable Link[] limits;

    // The way that was found last.
    private Flow way;
    private double wayLatencyS;
    private double wayBytesPerS;

    Paths(Machine machine, MaxMinSolver solver, Agenda agenda, UsageMeter meter, long seed) {
        this.machine = machine;
        this.solver = solver;
        this.agenda = agenda;
        this.meter = meter;
        ofFabricLink = new Link[machine.topology().links()];
        nodeBytesPerS = Nics.of(machine).nodeBytesPerS();
        limits =
                new Link[Double.isFinite(nodeBytesPerS) ? 2 * machine.topology().nodes() : 0];
        way = solver.newFlow();
        routing = machine.newRouting(this, seed);
    }

    static int strandsOn(@Nullable Link link) {
        return link == null ? 0 : link.strands();
    }

    @Override
    public int queuedOn(int link) {
        return strandsOn(ofFabricLink[link]);
    }

    boolean spreads(Port source, Port destination) {
        return routing.spreads(source.node(), destination.node());
    }

    /** Finds a way between two nodes, books the bytes on it, and returns its first link. */
    int route(Port source, Port destination, double bytes) {
        route.clear();
        routing.route(source.node(), source.nic(), destination.node(), destination.nic(), route);
        way.clear();
        int length = route.length();
        int hops = 0;
        double latencyS = 0;
        double peakBytesPerS = nodeBytesPerS;
        boolean all = sharesRouterLinks();
        for (int i = 0; i < length; i++) {
            Link link = link(route.link(i));
            link.carriedBytes += bytes;
            latencyS += link.latencyS;
            hops += link.hops;
            if (link.capacityBytesPerS < peakBytesPerS) {
                peakBytesPerS = link.capacityBytesPerS;
            }
            if (all || link.hops == 0) {
                way.add(link);
            }
        }
        if (limits.length > 0) {
            way.add(limit(2 * source.node()));
            way.add(limit(2 * destination.node() + 1));
        }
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
            Link link = link(route.link(i));
            if (link.hops != 0) {
                way.add(own.take(link));
            }
        }
    }

    /** Gives a passage the way that was found last, which no other can then be given. */
    void assign(Passage passage, int weight) {
        passage.latencyS = wayLatencyS;
        passage.peakBytesPerS = wayBytesPerS;
        if (wayBytesPerS < Double.POSITIVE_INFINITY) {
            passage.flow = way.limitedTo(wayBytesPerS, weight);
            way = solver.newFlow();
        }
    }

    /** Whether a passage has the way that was found last. */
    boolean wasTakenBy(Passage passage) {
        return passage.latencyS == wayLatencyS
                && passage.peakBytesPerS == wayBytesPerS
                && passage.flow().sameWay(way);
    }

    /** Books more bytes, or fewer, on a flow's way than it was found for at that time. */
    void book(Flow flow, double bytes, boolean detour, double timeS) {
        int hops = 0;
        for (int hop = 0; hop < flow.hops(); hop++) {
            flow.link(hop).carriedBytes += bytes;
            hops += flow.link(hop).hops;
        }
        meter.carried(timeS, bytes, hops, detour);
    }

    /** Whether nothing holds a flow back but its first link, its node or its own limit. */
    boolean isHeldAtSource(Flow flow, Port source) {
        Link link = flow.bottleneck();
        return link == null || link == flow.link(0) || link.id == ~(2 * source.node());
    }

    /** By link of the fabric. */
    void addCarriedBytes(double[] bytes) {
        for (Link link : ofFabricLink) {
            if (link != null) {
                bytes[link.id] += link.carriedBytes;
            }
        }
    }

    private Link link(int id) {
        Link link = ofFabricLink[id];
        return link != null ? link : addLink(id);
    }

    private Link addLink(int id) {
        var link = new Link(
                id,
                machine.packets().usableBytesPerS(id),
                machine.fabric().latencyS(id),
                machine.topology().linkClass(id) == LinkClass.HOST ? 0 : 1);
        ofFabricLink[id] = link;
        return solver.add(link);
    }

    private Link limit(int index) {
        Link link = limits[index];
        if (link == null) {
            link = solver.add(new Link(~index, nodeBytesPerS));
            limits[index] = link;
        }
        return link;
    }
}
