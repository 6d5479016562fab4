package reprise.internal.engine.network.flows;

import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.network.Port;

/**
 * A message that takes one route, as one flow. It pays its latency after flowing, so that a NIC's next message need
 * not wait for that; or before, as in SimGrid, where eager sends are shared.
 */
final class WholeTransfer extends Transfer {
    private boolean inLatency;

    WholeTransfer(FlowNetwork network, Port source, Port destination, double bytes, Runnable onArrival) {
        super(network, source, destination, bytes, onArrival);
    }

    @Override
    double remainingBytes() {
        return flow().remainingBytes(network.agenda.nowS());
    }

    @Override
    Flow mainFlow() {
        return flow();
    }

    @Override
    protected void launch() {
        if (network.latencyFirst && latencyS > 0) {
            inLatency = true;
            network.agenda.afterLatency(network.agenda.nowS() + latencyS, this);
        } else {
            network.flow(this, bytes);
            began();
        }
    }

    @Override
    public void run() {
        if (inLatency) {
            inLatency = false;
            latencyS = 0;
            network.flow(this, bytes);
        } else {
            network.release(this);
            left(arrivalS(network.agenda.nowS()));
        }
    }
}
