package reprise.internal.engine.replay;

import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;
import reprise.internal.engine.replay.Message.Protocol;
import reprise.internal.engine.transport.Transport;
import reprise.internal.machine.MpiModel;
import reprise.internal.trace.Event;
import reprise.internal.trace.Operation;

/**
 * The point-to-point layer of one job: matching, and the eager and rendezvous protocols.
 *
 * <p>A message is matched when it is posted, not when it arrives, which keeps MPI's order whatever routes it takes.
 * Transfers go on while ranks compute.
 */
final class Messaging {
    final double receiveOverheadS;
    long p2pMessages;
    long p2pBytes;
    long collectiveMessages;
    long collectiveBytes;
    long rmaBytes;
    long wildcardMatches;
    /** Whether any message, or any collective that the switches ran, has used the network. */
    boolean leftANode;

    private long deliveredBytes;
    private final JobRun job;
    private final Transport transport;
    private final MpiModel mpi;
    private final double sendOverheadS;
    private final WildcardBudget budget;
    private final @Nullable ReplayListener listener;

    Messaging(JobRun job, Transport transport, MpiModel mpi, WildcardBudget budget) {
        this.job = job;
        this.transport = transport;
        this.mpi = mpi;
        this.budget = budget;
        listener = job.listener;
        sendOverheadS = mpi.sendOverheadS();
        receiveOverheadS = mpi.receiveOverheadS();
    }

    /** Whether which message a receive or probe finds can depend on when each was posted. */
    boolean matchesByTime() {
        return budget.applies();
    }

    /** Posts a send. Flags are those of {@link Event}. */
    Message send(Actor sender, Rank from, Rank to, int context, long tag, long bytes, int flags) {
        Protocol protocol = bytes < mpi.eagerLimitBytes() && (flags & Event.SYNCHRONOUS) == 0
                ? Protocol.EAGER
                : (flags & Event.BUFFERED) != 0 ? Protocol.BUFFERED : Protocol.RENDEZVOUS;
        var message = new Message(sender, from, to, context, tag, bytes, protocol);
        message.startS = sender.spend(sendOverheadS);
        message.complete = protocol != Protocol.RENDEZVOUS;
        if (protocol == Protocol.EAGER) {
            start(message);
        }
        Request receive = to.receives.receiveFor(message, budget);
        if (receive != null) {
            to.receives.remove(receive);
            match((Receive) receive, message);
        } else {
            to.messages.add(message);
            if (to.probe != null && budget.matches(to.probe, message)) {
                answer(to.probe, message);
                to.probe = null;
            }
        }
        return message;
    }

    Receive receive(Actor receiver, Rank at, int context, int source, long tag) {
        var receive = new Receive(receiver, context, source, tag);
        Request message = at.messages.messageFor(receive, budget);
        if (message != null) {
            at.messages.remove(message);
            match(receive, (Message) message);
        } else {
            at.receives.add(receive);
        }
        return receive;
    }

    Request probe(Rank at, int context, int source, long tag) {
        var probe = new Request(at, context, source, tag);
        Request message = at.messages.messageFor(probe, budget);
        if (message != null) {
            answer(probe, (Message) message);
        } else {
            at.probe = probe;
        }
        return probe;
    }

    /** Posts a put, or a get, whose request has to reach the target before the data can start back. */
    Message oneSided(Rank origin, Rank target, int context, long bytes, boolean get) {
        var message = new Message(
                origin, get ? target : origin, get ? origin : target, context, 0, bytes, Protocol.ONE_SIDED);
        message.startS = origin.spend(sendOverheadS) + (get ? signalLatencyS(origin, target) : 0);
        start(message);
        return message;
    }

    private void answer(Request probe, Message message) {
        probe.waitFor(message);
        probe.follow(message);
        if (message.protocol == Protocol.EAGER && !message.arrived) {
            message.taker = probe;
            return;
        }
        double knownS = message.protocol != Protocol.EAGER && mpi.handshake()
                ? message.startS + signalLatencyS(message.from, message.to)
                : message.postedS;
        if (knownS <= job.agenda.nowS()) {
            probe.complete();
            return;
        }
        job.pending++;
        job.agenda.at(knownS, () -> {
            job.pending--;
            probe.complete();
        });
    }

    private void match(Receive receive, Message message) {
        if (receive.source == Event.ANY || receive.tag == Event.ANY) {
            budget.spend(message);
            wildcardMatches++;
        }
        receive.waitFor(message);
        if (message.arrived) {
            receive.complete();
            return;
        }
        message.taker = receive;
        if (message.protocol == Protocol.EAGER) {
            return;
        }
        if (message.protocol == Protocol.RENDEZVOUS) {
            message.waitFor(receive);
        }
        double signalS = mpi.handshake() ? signalLatencyS(message.from, message.to) : 0;
        double requestedS = message.startS + signalS;
        if (receive.postedS > requestedS) {
            // The receiver came last, so it is what the message waited for.
            message.follow(receive);
            message.messagesSinceCause++;
        }
        // The request travels while the receiver is still away; the reply only once both are there.
        message.startS = (receive.postedS > requestedS ? receive.postedS : requestedS) + signalS;
        start(message);
    }

    private double signalLatencyS(Rank from, Rank to) {
        return job.stretch * transport.signalLatencyS(from.port, to.port, mpi.addedLatencyS(0));
    }

    private void start(Message message) {
        job.pending++;
        if (message.startS > job.agenda.nowS()) {
            job.agenda.at(message.startS, message);
        } else {
            move(message);
        }
    }

    void move(Message message) {
        message.moving = true;
        leftANode |= message.from.port.node() != message.to.port.node();
        message.startS = job.agenda.nowS();
        double bytes = job.stretch * ((double) message.bytes + mpi.envelopeBytes());
        if (message.from.port.node() == message.to.port.node()) {
            double bufferBytes = message.owner instanceof CollectiveRun run ? run.bufferBytes : 2 * bytes;
            transport.copy(message.from.port, message.to.core, bytes, bufferBytes, message);
        } else {
            double addedS = mpi.addedLatencyS(message.bytes);
            if (job.stretch > 1) {
                addedS += (job.stretch - 1) * transport.signalLatencyS(message.from.port, message.to.port, addedS);
            }
            transport.send(
                    message.from.port, message.to.port, bytes, addedS, message.protocol == Protocol.EAGER, message);
        }
    }

    void arrive(Message message) {
        job.pending--;
        message.arrived = true;
        if (message.protocol == Protocol.ONE_SIDED) {
            rmaBytes += message.bytes;
        } else if (message.context < 0) {
            collectiveMessages++;
            job.progress.collectiveMessageArrived();
            collectiveBytes += message.bytes;
        } else {
            p2pMessages++;
            p2pBytes += message.bytes;
        }
        // No size is negative, so a sum that has just wrapped is.
        deliveredBytes += message.bytes;
        if (deliveredBytes < 0) {
            throw new InputException(job.name() + ": its messages add up to more than 8 EiB, which cannot be counted");
        }
        if (listener != null) {
            listener.delivered(delivery(message));
        }
        if (!message.complete) {
            message.complete();
        }
        if (message.taker != null) {
            message.taker.follow(message);
            message.taker.complete();
        }
        job.checkIdle();
    }

    private ReplayListener.Delivery delivery(Message message) {
        Operation operation = message.operation();
        return new ReplayListener.Delivery(
                job.index,
                message.from.index,
                message.to.index,
                message.bytes,
                operation != null ? operation.label() : message.protocol == Protocol.ONE_SIDED ? "rma" : "p2p",
                operation != null ? ~message.context : message.context,
                operation != null ? 0 : message.tag,
                message.postedS,
                message.startS,
                job.agenda.nowS());
    }
}
