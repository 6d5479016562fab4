package reprise.internal.engine.transport;

import java.util.function.BooleanSupplier;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.network.IdealNetwork;
import reprise.internal.engine.network.LinkNetwork;
import reprise.internal.engine.network.Model;
import reprise.internal.engine.network.Network;
import reprise.internal.engine.network.NetworkUsage;
import reprise.internal.engine.network.Nics;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.network.UsageMeter;
import reprise.internal.engine.network.flows.FlowNetwork;
import reprise.internal.engine.network.packets.PacketNetwork;
import reprise.internal.engine.node.InNodeCopies;
import reprise.internal.engine.node.MessageRate;
import reprise.internal.machine.InNodeCosts;
import reprise.internal.machine.Machine;
import reprise.internal.machine.MpiModel;
import reprise.internal.machine.NodeModel;

/**
 * What MPI sends through during one replay. It hands each message to the node or to the network, and is the one place
 * that knows which {@link Model} stands for that.
 */
public final class Transport {
    private final Machine machine;
    private final Agenda agenda = new Agenda();
    private final UsageMeter meter = new UsageMeter();
    private final Nics nics;
    private final MpiModel mpi;
    private final InNodeCopies withinNodes;
    private final MessageRate messageRate;
    private final Network betweenNodes;
    private boolean striped;
    private boolean nicsUnused;

    public Transport(Machine machine, Model model, long seed, double tolerance) {
        this.machine = machine;
        nics = Nics.of(machine);
        if (model == Model.IDEAL) {
            mpi = machine.mpi().withoutCosts();
            betweenNodes = new IdealNetwork(agenda);
        } else {
            mpi = machine.mpi();
            betweenNodes = model == Model.PACKET
                    ? new PacketNetwork(machine, agenda, meter, seed)
                    : new FlowNetwork(machine, agenda, meter, model == Model.FLOW, seed, tolerance);
        }
        withinNodes = new InNodeCopies(
                model == Model.IDEAL ? InNodeCosts.NONE : machine.node().inNode(),
                nics.nodes(),
                machine.node().eagerSends() == NodeModel.EagerSends.SHARED,
                agenda);
        messageRate = new MessageRate(machine, nics, model == Model.IDEAL);
    }

    /** As {@link FlowNetwork#expectFewMessages}. */
    public void expectFewMessages(BooleanSupplier few) {
        if (betweenNodes instanceof FlowNetwork flows) {
            flows.expectFewMessages(few);
        }
    }

    public Agenda agenda() {
        return agenda;
    }

    /** The machine's MPI library, with the costs that it has under this model. */
    public MpiModel mpi() {
        return mpi;
    }

    /** The port of the rank in one of a node's occupied slots. The ranks divide the node's NICs evenly, in blocks. */
    public Port port(int node, int slot, int occupiedSlots) {
        int first = slot * nics.perNode() / occupiedSlots;
        int own = (slot + 1) * nics.perNode() / occupiedSlots - first;
        nicsUnused |= own > 1 && !machine.node().striping();
        return new Port(
                node,
                first,
                machine.node().striping() ? Math.max(1, own) : 1,
                machine.topology().groupOf(node),
                1);
    }

    /** What work inside a node costs under this model. */
    public InNodeCosts inNode() {
        return withinNodes.costs();
    }

    /** As {@link InNodeCopies#send}, to another rank of the port's node. */
    public void copy(Port port, InNodeCopies.Core receiver, double bytes, double bufferBytes, Runnable arrived) {
        meter.sent(port, port, bytes);
        withinNodes.send(port.node(), receiver, bytes, bufferBytes, arrived);
    }

    /** As {@link Network#send}, to another node. A message that is not eager is spread over all the NICs of its port. */
    public void send(
            Port source, Port destination, double bytes, double addedLatencyS, boolean eager, Runnable arrived) {
        meter.sent(source, destination, bytes);
        double startS = messageRate.startS(source, bytes, agenda.nowS());
        if (startS > agenda.nowS()) {
            agenda.afterLatency(startS, () -> inject(source, destination, bytes, addedLatencyS, eager, arrived));
        } else {
            inject(source, destination, bytes, addedLatencyS, eager, arrived);
        }
    }

    private void inject(
            Port source, Port destination, double bytes, double addedLatencyS, boolean eager, Runnable arrived) {
        if (eager || source.nics() == 1) {
            betweenNodes.send(source, destination, bytes, addedLatencyS, eager, arrived);
        } else {
            striped = true;
            var allStripes = new Countdown(source.nics(), arrived);
            for (int i = 0; i < source.nics(); i++) {
                betweenNodes.send(
                        source.stripe(i),
                        destination.stripe(i),
                        bytes / source.nics(),
                        addedLatencyS,
                        false,
                        allStripes);
            }
        }
    }

    /** As {@link Network#signalLatencyS}. */
    public double signalLatencyS(Port source, Port destination, double addedLatencyS) {
        return source.node() == destination.node()
                ? inNode().latencyS()
                : betweenNodes.signalLatencyS(source, destination, addedLatencyS);
    }

    /** The network between the nodes, for synthetic load. The ideal one has no links to load. */
    public LinkNetwork links() {
        return (LinkNetwork) betweenNodes;
    }

    /** The rules of the model that have applied so far. */
    public void addNotes(Notes notes) {
        betweenNodes.addNotes(notes);
        if (striped) {
            notes.add(Note.assumed("striping", "a rank with several NICs to itself spreads large messages over them"));
        }
        if (nicsUnused) {
            notes.add(Note.assumed(
                    "idle-nics", "each rank uses one NIC, which leaves some idle; see node.ranks and node.striping"));
        }
    }

    public NetworkUsage usage() {
        double[] linkBytes = new double[machine.topology().links()];
        betweenNodes.addLinkBytes(linkBytes);
        return meter.usage(linkBytes);
    }

    private static final class Countdown implements Runnable {
        private final Runnable then;
        private int left;

        Countdown(int count, Runnable then) {
            left = count;
            this.then = then;
        }

        @Override
        public void run() {
            if (--left == 0) {
                then.run();
            }
        }
    }
}
