package reprise.internal.network;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import reprise.internal.flow.Link;
import reprise.internal.machine.Machine;
import reprise.internal.machine.NodeModel;
import reprise.internal.routing.LinkQueues;
import reprise.internal.routing.Route;
import reprise.internal.routing.Routing;
import reprise.internal.topology.LinkClass;

/**
 * Turns routes into the capacities that a flow shares. A link's state is made when traffic first reaches it, so a small
 * job on a large machine stays cheap.
 */
final class Paths implements LinkQueues {
    private final Machine machine;
    private final Agenda agenda;
    private final UsageMeter meter;
    private final boolean contended;
    private final Routing routing;
    private @Nullable Routing minimal;
    private final Route route = new Route();
    private final @Nullable Wire[] wires;
    private final double nodeBytesPerS;
    private final @Nullable Link[] injection;
    private final @Nullable Link[] ejection;
    private final @Nullable Link[] memory;

    Paths(Machine machine, Agenda agenda, UsageMeter meter, Contention contention, long seed) {
        this.machine = machine;
        this.agenda = agenda;
        this.meter = meter;
        contended = contention == Contention.FULL;
        wires = new Wire[machine.topology().links()];
        NodeModel node = machine.node();
        nodeBytesPerS = machine.topology().direct() && node.nics() > 0
                ? Math.min(node.injectionBytesPerS(), node.nics() * Network.nodeLinkBytesPerS(machine))
                : node.injectionBytesPerS();
        int nodes = machine.topology().nodes();
        injection = new Link[Double.isFinite(nodeBytesPerS) ? nodes : 0];
        ejection = new Link[injection.length];
        memory = new Link[Double.isFinite(node.inNodeBytesPerS()) ? nodes : 0];
        routing = machine.newRouting(this, seed);
    }

    /** A link of the fabric, with all that a flow needs to know of it in one place. */
    private static final class Wire extends Link {
        final double latencyS;
        final boolean betweenRouters;

        Wire(double bandwidthBytesPerS, double latencyS, boolean betweenRouters) {
            super(bandwidthBytesPerS);
            this.latencyS = latencyS;
            this.betweenRouters = betweenRouters;
        }
    }

    @Override
    public int flowsOn(int link) {
        Wire wire = wires[link];
        return wire == null ? 0 : wire.activeFlows();
    }

    boolean spreads(Port source, Port destination) {
        return routing.spreads(source.node(), destination.node());
    }

    /** Routes a flow between two nodes, books its bytes, and returns its first link. */
    int route(Port source, Port destination, double bytes, Passage passage) {
        route.clear();
        routing.route(source.node(), source.nic(), destination.node(), destination.nic(), route);
        int length = route.length();
        Link[] shared = new Link[length + (injection.length > 0 ? 2 : 0)];
        int count = 0;
        int hops = 0;
        double latencyS = 0;
        double peakBytesPerS = nodeBytesPerS;
        for (int i = 0; i < length; i++) {
            Wire wire = wire(route.link(i));
            meter.linkBytes[route.link(i)] += bytes;
            latencyS += wire.latencyS;
            if (wire.capacityBytesPerS() < peakBytesPerS) {
                peakBytesPerS = wire.capacityBytesPerS();
            }
            hops += wire.betweenRouters ? 1 : 0;
            if (contended || !wire.betweenRouters) {
                shared[count++] = wire;
            }
        }
        if (injection.length > 0) {
            shared[count++] = nodeLink(injection, source.node(), nodeBytesPerS);
            shared[count++] = nodeLink(ejection, destination.node(), nodeBytesPerS);
        }
        passage.shared = count == shared.length ? shared : Arrays.copyOf(shared, count);
        passage.latencyS = latencyS;
        passage.peakBytesPerS = peakBytesPerS;
        meter.routed(agenda.nowS(), bytes, hops, route.detour(), routing.meanBias());
        return length > 0 ? route.link(0) : -1;
    }

    void throughMemory(int node, Passage passage) {
        passage.latencyS = machine.node().inNodeLatencyS();
        passage.peakBytesPerS = machine.node().inNodeBytesPerS();
        if (memory.length > 0) {
            passage.shared = new Link[] {nodeLink(memory, node, passage.peakBytesPerS)};
        }
    }

    double minimalLatencyS(Port source, Port destination) {
        routeMinimally(source, destination);
        double latencyS = 0;
        for (int i = 0; i < route.length(); i++) {
            latencyS += wire(route.link(i)).latencyS;
        }
        return latencyS;
    }

    int minimalFirstLink(Port source, Port destination) {
        routeMinimally(source, destination);
        return route.length() > 0 ? route.link(0) : -1;
    }

    /** With a routing of its own, so that asking teaches the real one nothing and costs it no random number. */
    private void routeMinimally(Port source, Port destination) {
        if (minimal == null) {
            minimal = machine.withRouting("minimal").newRouting(this, 0);
        }
        route.clear();
        minimal.route(source.node(), source.nic(), destination.node(), destination.nic(), route);
    }

    private Wire wire(int link) {
        Wire wire = wires[link];
        if (wire == null) {
            wire = new Wire(
                    machine.fabric().bandwidthBytesPerS(link),
                    machine.fabric().latencyS(link),
                    machine.topology().linkClass(link) != LinkClass.HOST);
            wires[link] = wire;
        }
        return wire;
    }

    private static Link nodeLink(@Nullable Link[] links, int node, double bytesPerS) {
        Link link = links[node];
        if (link == null) {
            link = new Link(bytesPerS);
            links[node] = link;
        }
        return link;
    }
}
