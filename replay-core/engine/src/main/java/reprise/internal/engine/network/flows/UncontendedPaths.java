package reprise.internal.engine.network.flows;

import org.jspecify.annotations.Nullable;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.engine.network.Nics;
import reprise.internal.engine.network.UsageMeter;
import reprise.internal.machine.Machine;
import reprise.internal.machine.topology.LinkClass;
import reprise.internal.machine.topology.Topology;

/** The ways of the uncontended baseline: of a route, only the links of its two nodes are shared with other messages. */
final class UncontendedPaths extends Paths {
    private final Machine machine;
    private final MaxMinSolver solver;
    private @Nullable OwnLinks ownLinks;
    private boolean decided;

    UncontendedPaths(Machine machine, MaxMinSolver solver, Agenda agenda, UsageMeter meter, long seed) {
        super(machine, solver, agenda, meter, seed);
        this.machine = machine;
        this.solver = solver;
    }

    @Override
    boolean sharesRouterLinks() {
        return false;
    }

    /** A routing sees only the routes of the message that it is routing. */
    @Override
    public int queuedOn(int link) {
        return ownLinks == null ? super.queuedOn(link) : strandsOn(ownLinks.ofFabricLink[link]);
    }

    /** Null if a node's own limits are enough to hold a message to the speed of its links. */
    @Override
    @Nullable
    OwnLinks ownLinks() {
        if (!decided) {
            decided = true;
            if (aLinkIsSlowerThanANode()) {
                ownLinks = new OwnLinks(solver, machine.topology().links());
            }
        }
        return ownLinks;
    }

    private boolean aLinkIsSlowerThanANode() {
        Topology topology = machine.topology();
        double hostBytesPerS = topology.direct() ? Double.POSITIVE_INFINITY : 0;
        double slowestBytesPerS = Double.POSITIVE_INFINITY;
        for (int link = 0; link < topology.links(); link += 2) {
            if (topology.linkClass(link) == LinkClass.HOST) {
                hostBytesPerS = Math.max(hostBytesPerS, machine.fabric().bandwidthBytesPerS(link));
            } else if (topology.exists(link)) {
                slowestBytesPerS = Math.min(slowestBytesPerS, machine.packets().usableBytesPerS(link));
            }
        }
        return slowestBytesPerS < Math.min(hostBytesPerS, Nics.of(machine).nodeBytesPerS());
    }
}
