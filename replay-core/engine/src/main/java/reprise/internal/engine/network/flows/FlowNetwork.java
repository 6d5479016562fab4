package reprise.internal.engine.network.flows;

import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.engine.network.LinkNetwork;
import reprise.internal.engine.network.MinimalRoutes;
import reprise.internal.engine.network.Nics;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.network.SendOrder;
import reprise.internal.engine.network.UsageMeter;
import reprise.internal.engine.network.VirtualChannels;
import reprise.internal.machine.Machine;
import reprise.internal.machine.topology.LinkClass;

/** The flow model. A message in motion is one flow, over one route or a few, and flows share links fairly. */
public final class FlowNetwork implements LinkNetwork {
    /** Longer messages get larger chunks: this many are enough to even out their routes. */
    public static final int MOST_CHUNKS = 256;

    final Agenda agenda;
    final MaxMinSolver solver;
    final Paths paths;
    final boolean latencyFirst;
    final double chunkBytes;
    final int chunksInFlight;
    final double packetBytes;

    /** Of the link by which a NIC's messages leave. */
    final double bufferBytes;

    final Splitting splitting;
    final SplittableRandom random;

    private final Machine machine;
    private final Nics nics;
    private final UsageMeter meter;
    private final SendOrder sendOrder;
    private final MinimalRoutes minimal;
    private final @Nullable ChunkWindow[] windows;

    private @Nullable Spreading spreading;
    private boolean chunked;
    private BooleanSupplier fewMessages = () -> false;

    /**
     * @param contended whether messages meet on the links between routers
     * @param tolerance as for {@link MaxMinSolver}
     */
    public FlowNetwork(
            Machine machine, Agenda agenda, UsageMeter meter, boolean contended, long seed, double tolerance) {
        this.machine = machine;
        this.agenda = agenda;
        this.meter = meter;
        nics = Nics.of(machine);
        sendOrder = new SendOrder(machine);
        minimal = new MinimalRoutes(machine);
        latencyFirst = !sendOrder.applies();
        chunkBytes = (double) machine.chunkBytes();
        chunksInFlight = machine.chunksInFlight();
        packetBytes = (double) machine.packets().sizeBytes();
        bufferBytes = machine.packets().bufferBytes(nics.direct() ? LinkClass.LOCAL : LinkClass.HOST);
        splitting = new Splitting(machine, nics);
        solver = new MaxMinSolver(tolerance);
        paths = contended
                ? new Paths(machine, solver, agenda, meter, seed)
                : new UncontendedPaths(machine, solver, agenda, meter, seed);
        if (contended && !machine.packets().controlled()) {
            spreading = new Spreading(solver, agenda, new Pipes(machine));
            // Before the solver, which is to solve with the limits that this sets.
            agenda.attach(spreading);
        }
        agenda.attach(solver);
        windows = new ChunkWindow[nics.count()];
        random = new SplittableRandom(~seed);
    }

    /** For {@link MaxMinSolver#expectAdaptiveRoutes}. Finding out reads the traces, so it is asked only if a message is split. */
    public void expectFewMessages(BooleanSupplier few) {
        fewMessages = few;
    }

    @Override
    public void send(
            Port source, Port destination, double bytes, double addedLatencyS, boolean eager, Runnable arrived) {
        Transfer transfer;
        int firstLink;
        if (paths.spreads(source, destination)) {
            if (!chunked) {
                solver.expectAdaptiveRoutes(fewMessages.getAsBoolean());
            }
            chunked = true;
            // An ordered message is alone in its lane, and hardware would not hold it behind bulk traffic.
            boolean inOrder = eager && sendOrder.applies();
            ChunkWindow window =
                    inOrder ? null : window(nics.indexOf(source)).forMessage(bytes / source.stretch() / chunkBytes);
            transfer = new SplitTransfer(this, source, destination, bytes, addedLatencyS, window, arrived);
            firstLink = inOrder && nics.direct() ? minimal.firstLink(source, destination) : -1;
        } else {
            transfer = new WholeTransfer(this, source, destination, bytes, arrived);
            firstLink = paths.route(source, destination, bytes);
            paths.assign(transfer, MaxMinSolver.FULL_WEIGHT);
            transfer.latencyS += addedLatencyS;
        }
        sendOrder.submit(transfer, eager, source, firstLink);
    }

    @Override
    public double signalLatencyS(Port source, Port destination, double addedLatencyS) {
        return minimal.latencyS(source, destination) + addedLatencyS;
    }

    @Override
    public double unitBytes() {
        return chunkBytes;
    }

    @Override
    public void sendUnit(Port source, Port destination, Runnable left, @Nullable Runnable arrived) {
        class Chunk extends Passage implements Runnable {
            @Override
            protected void launch() {
                FlowNetwork.this.flow(this, chunkBytes);
            }

            @Override
            public void run() {
                release(this);
                if (arrived != null) {
                    agenda.afterLatency(arrivalS(agenda.nowS()), arrived);
                }
                left.run();
            }
        }
        var chunk = new Chunk();
        chunked = true;
        meter.sent(source, destination, chunkBytes);
        paths.route(source, destination, chunkBytes);
        paths.assign(chunk, MaxMinSolver.FULL_WEIGHT);
        chunk.launch();
    }

    /** Those of unfinished chunks included. */
    @Override
    public double movedBytes() {
        return solver.movedBytes(agenda.nowS());
    }

    @Override
    public void addLinkBytes(double[] bytes) {
        paths.addCarriedBytes(bytes);
    }

    @Override
    public void addNotes(Notes notes) {
        if (solver.tolerance() > 0) {
            notes.add(solver.defers() ? Note.deferred(solver.tolerance()) : Note.tolerance(solver.tolerance()));
        }
        if (spreading != null && spreading.heldAny()) {
            notes.add(Note.assumed(
                    "spreading",
                    machine.name() + " has no congestion control, and flows show only part of what full buffers do to"
                            + " other traffic; use --model packet, on a --window if the trace is long"));
            VirtualChannels.addNotes(machine, notes);
        }
        if (chunked) {
            notes.add(Note.assumed(
                    "chunks",
                    "messages are routed in chunks of about " + machine.chunkBytes() + " B, " + machine.chunksInFlight()
                            + " at a time from each NIC"));
        }
    }

    /** Lets bytes flow on their way, and runs the passage when they have. */
    <P extends Passage & Runnable> void flow(P passage, double bytes) {
        if (passage.flow != null) {
            solver.start(passage.flow, bytes, passage);
            started(passage);
        } else {
            agenda.soon(passage);
        }
    }

    /** Lets a passage take its bytes from one of the solver's pools. */
    void join(Flow pool, Passage passage) {
        solver.join(pool, passage.flow());
        started(passage);
    }

    /** Lowers the rate that a passage, which is flowing, could have alone. */
    void limit(Passage passage, double bytesPerS) {
        passage.peakBytesPerS = Math.min(passage.peakBytesPerS, bytesPerS);
        solver.setLimit(passage.flow(), Math.min(passage.flow().limitBytesPerS(), passage.peakBytesPerS));
    }

    /** For a passage that has flowed. */
    void release(Passage passage) {
        if (passage.flow != null) {
            if (spreading != null && !passage.flow.isPool()) {
                spreading.ended(passage);
            }
            solver.release(passage.flow);
            passage.flow = null;
        }
    }

    private ChunkWindow window(int nic) {
        ChunkWindow window = windows[nic];
        if (window == null) {
            window = new ChunkWindow(this);
            windows[nic] = window;
        }
        return window;
    }

    private void started(Passage passage) {
        if (spreading != null) {
            spreading.started(passage);
        }
    }
}
