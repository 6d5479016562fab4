package reprise.internal.engine.network.flows;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The chunks that a NIC keeps in flight, which its messages divide equally. If it has more messages than chunks, they
 * take turns, a chunk at a time.
 *
 * <p>Hardware takes a packet from every message, so those that have the turn must be a fair sample. In the order of posting
 * they would not be, since all ranks tend to post for the same peers together. So a new message gets a random place.
 */
final class ChunkWindow {

    private final FlowNetwork network;

    /** A ring. */
    private SplitTransfer[] waiting = new SplitTransfer[1];

    private int first;
    private int waitingCount;
    private int sending;
    private @Nullable ChunkWindow forLonger;

    ChunkWindow(FlowNetwork network) {
        this.network = network;
    }

    /**
     * The window for a message of so many usual chunks. Turns are fair only among chunks of like size: beside messages
     * of a gigabyte, one of 8 MiB would take just as long. So each doubling of the chunk has its own.
     */
    ChunkWindow forMessage(double chunks) {
        if (chunks < 2 * FlowNetwork.MOST_CHUNKS) {
            return this;
        }
        if (forLonger == null) {
            forLonger = new ChunkWindow(network);
        }
        return forLonger.forMessage(chunks / 2);
    }

    /** Runs the message when it has a turn, though not before the others of this instant have joined. */
    void join(SplitTransfer message) {
        if (sending < network.chunksInFlight) {
            sending++;
            network.agenda.soon(message);
        } else {
            addLast(message);
            int place = at(network.random.nextInt(waitingCount));
            waiting[at(waitingCount - 1)] = waiting[place];
            waiting[place] = message;
        }
    }

    /** For a message that has ended a round, and has more to send. Returns the one whose turn it is now. */
    SplitTransfer rotate(SplitTransfer message) {
        if (waitingCount == 0) {
            return message;
        }
        addLast(message);
        return removeFirst();
    }

    /** For a message that has left. */
    void leave() {
        if (waitingCount == 0) {
            sending--;
        } else {
            network.agenda.soon(removeFirst());
        }
    }

    /** How many chunks each message that is sending may have in flight. */
    int share() {
        return (network.chunksInFlight + sending / 2) / sending;
    }

    private void addLast(SplitTransfer message) {
        if (waitingCount == waiting.length) {
            // The second half repeats the first, so the ring reads on from where it starts.
            waiting = Arrays.copyOf(waiting, 2 * waitingCount);
            System.arraycopy(waiting, 0, waiting, waitingCount, first);
        }
        waiting[at(waitingCount++)] = message;
        network.solver.addBacklog(1);
    }

    private SplitTransfer removeFirst() {
        SplitTransfer next = waiting[first];
        first = at(1);
        waitingCount--;
        if (waitingCount == 0 && waiting.length > 1) {
            waiting = new SplitTransfer[1];
            first = 0;
        }
        network.solver.addBacklog(-1);
        return next;
    }

    private int at(int place) {
        return (first + place) & (waiting.length - 1);
    }
}
