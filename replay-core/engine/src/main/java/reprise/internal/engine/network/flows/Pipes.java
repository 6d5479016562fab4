package reprise.internal.engine.network.flows;

import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.flow.Link;
import reprise.internal.engine.network.VirtualChannels;
import reprise.internal.machine.Machine;

/** The links and limits of a machine without congestion control, with their buffers. Each is made when it first matters. */
final class Pipes {
    private final Machine machine;

    // By the ids that Paths gives them.
    private final BackPressure.@Nullable Pipe[] ofLink;
    private final BackPressure.@Nullable Pipe[] ofLimit;

    Pipes(Machine machine) {
        this.machine = machine;
        ofLink = new BackPressure.Pipe[machine.topology().links()];
        ofLimit = new BackPressure.Pipe[2 * machine.topology().nodes()];
    }

    /** In the order in which a flow's bytes pass them. The flow itself has its source's limit last but one. */
    BackPressure.Pipe[] on(Flow flow) {
        var pipes = new BackPressure.Pipe[flow.hops()];
        Arrays.setAll(pipes, hop -> pipe(flow.link(hop)));
        if (flow.link(flow.hops() - 1).id < 0) {
            Collections.rotate(Arrays.asList(pipes).subList(0, pipes.length - 1), 1);
        }
        return pipes;
    }

    private BackPressure.Pipe pipe(Link link) {
        boolean limit = link.id < 0;
        BackPressure.@Nullable Pipe[] known = limit ? ofLimit : ofLink;
        int index = limit ? ~link.id : link.id;
        BackPressure.Pipe pipe = known[index];
        if (pipe == null) {
            pipe = new BackPressure.Pipe(
                    link.capacityBytesPerS,
                    limit ? 0 : machine.packets().bufferBytes(link.id),
                    limit ? VirtualChannels.EDGE : VirtualChannels.heading(machine.topology(), link.id));
            known[index] = pipe;
        }
        return pipe;
    }
}
