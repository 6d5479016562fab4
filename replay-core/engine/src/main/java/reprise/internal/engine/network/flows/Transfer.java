package reprise.internal.engine.network.flows;

import reprise.internal.engine.flow.Flow;
import reprise.internal.engine.network.Port;

/**
 * A message on its way from one node to another.
 *
 * <p>A NIC sends its eager messages in order, but it does not wait for one that is held up further on: buffers take in the
 * rest of that, and the next can start. So a message passes its turn once its NIC has had the time to send it, if a buffer
 * holds what is left of it and of those before it. It does not if the next would only queue behind it, since flows would
 * share that link where packets keep their order.
 */
abstract class Transfer extends Passage implements Runnable {
    final FlowNetwork network;
    final Port source;
    final Port destination;
    final double bytes;
    private final Runnable onArrival;

    /** When its NIC has sent it, should nothing hold it up. */
    private double sentS;

    private boolean turnReviewDue;

    Transfer(FlowNetwork network, Port source, Port destination, double bytes, Runnable onArrival) {
        this.network = network;
        this.source = source;
        this.destination = destination;
        this.bytes = bytes;
        this.onArrival = onArrival;
    }

    /** What has yet to flow. */
    abstract double remainingBytes();

    /** The solver's flow that stands for it in the search for what holds it up. */
    abstract Flow mainFlow();

    /** The bytes of the eager messages behind it, if the next goes to the same node: they are then taken for a stream. */
    final double streamBytes() {
        return follower() instanceof Transfer next && next.destination.node() == destination.node()
                ? followers() * next.bytes
                : 0;
    }

    @Override
    double backlogBytes(double nowS) {
        return remainingBytes() + streamBytes();
    }

    /** Its first byte has left. */
    final void began() {
        sentS = network.agenda.nowS() + bytes / peakBytesPerS;
        if (follower() != null) {
            awaited();
        }
    }

    /** The last byte has left. */
    final void left(double arrivalS) {
        network.agenda.afterLatency(arrivalS, onArrival);
        endTurn();
    }

    @Override
    protected final void awaited() {
        reviewTurnAt(sentS);
    }

    private void reviewTurnAt(double timeS) {
        if (!turnReviewDue && flow != null) {
            turnReviewDue = true;
            network.agenda.afterLatency(timeS, this::reviewTurn);
        }
    }

    private void reviewTurn() {
        turnReviewDue = false;
        if (!(follower() instanceof Transfer next)
                || !isFlowing()
                || network.paths.isHeldAtSource(mainFlow(), source)
                || holdsUp(next)) {
            return;
        }
        double ownBytes = remainingBytes();
        double excessBytes = Math.max(ownBytes, network.packetBytes) - network.bufferBytes;
        for (var before = (Transfer) firstPassed(); before != null; before = (Transfer) before.nextPassed()) {
            if (before.isFlowing()) {
                if (before.holdsUp(next)) {
                    return;
                }
                excessBytes += Math.max(before.remainingBytes(), network.packetBytes);
            }
        }
        if (excessBytes <= 0) {
            passTurn();
        } else if (excessBytes + network.packetBytes < ownBytes) {
            double waitS = Math.max(excessBytes, network.packetBytes) / flow().rateBytesPerS();
            reviewTurnAt(Math.nextUp(network.agenda.nowS()) + waitS);
        }
    }

    private boolean isFlowing() {
        return flow != null && flow.isActive();
    }

    private boolean holdsUp(Transfer next) {
        return next.destination.node() == destination.node()
                || (next.flow != null && next.flow.crosses(mainFlow().bottleneck()));
    }
}
