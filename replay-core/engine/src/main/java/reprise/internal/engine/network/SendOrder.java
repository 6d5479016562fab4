package reprise.internal.engine.network;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import reprise.internal.machine.Machine;
import reprise.internal.machine.NodeModel;

/**
 * Sends eager messages one after another. Sharing a link fairly among them would delay the first, which a neighbour is
 * waiting for, and real NICs do not. There is a lane for each NIC; on a direct network, for each outgoing link, of
 * which only as many send at once as the node has interfaces.
 */
public final class SendOrder {
    /** A message that waits for its turn. */
    public abstract static class Send {
        private @Nullable Lane lane;
        /** Among those that wait, or those that have passed their turn. */
        private @Nullable Send next;

        /** Its turn has come. */
        protected abstract void launch();

        /** Whether it takes turns, so that others may come to wait behind it. */
        protected final boolean takesTurns() {
            return lane != null;
        }

        /** The message that waits to follow it, if there is one. */
        protected final @Nullable Send follower() {
            return lane == null || lane.sending != this ? null : lane.first;
        }

        /** How many messages wait to follow it. */
        protected final int followers() {
            return lane == null || lane.sending != this ? 0 : lane.waiting;
        }

        /** It has the turn, and a message has begun to wait for that, or one that passed its own has left. */
        protected void awaited() {}

        /** The latest of its lane to have passed its turn and not left yet. */
        protected final @Nullable Send firstPassed() {
            return lane == null ? null : lane.passed;
        }

        /** For one of those: the one before it. */
        public final @Nullable Send nextPassed() {
            return next;
        }

        /** Lets the next message start, though its own last byte has not left. */
        protected final void passTurn() {
            if (lane != null) {
                next = lane.passed;
                lane.passed = this;
                lane.release();
            }
        }

        /** To be called once its last byte has left. */
        protected final void endTurn() {
            if (lane != null && lane.sending == this) {
                lane.release();
            } else if (lane != null) {
                lane.forget(this);
            }
        }
    }

    private static final class Lane {
        final @Nullable Interfaces interfaces;

        @Nullable
        Send first;

        @Nullable
        Send last;

        @Nullable
        Send sending;

        @Nullable
        Send passed;

        /** Whether it is sending, or waiting for an interface. */
        boolean claimed;

        int waiting;

        Lane(@Nullable Interfaces interfaces) {
            this.interfaces = interfaces;
        }

        void add(Send send) {
            send.lane = this;
            if (last == null) {
                first = send;
            } else {
                last.next = send;
            }
            last = send;
            waiting++;
            if (claimed) {
                if (sending != null && waiting == 1) {
                    sending.awaited();
                }
                return;
            }
            claimed = true;
            if (interfaces != null && interfaces.idle == 0) {
                interfaces.waiting.addLast(this);
            } else {
                if (interfaces != null) {
                    interfaces.idle--;
                }
                launchNext();
            }
        }

        void forget(Send left) {
            if (passed == left) {
                passed = left.next;
            }
            for (Send send = passed; send != null; send = send.next) {
                if (send.next == left) {
                    send.next = left.next;
                }
            }
            if (sending != null && first != null) {
                sending.awaited();
            }
        }

        void release() {
            sending = null;
            claimed = first != null;
            if (interfaces == null) {
                launchNext();
                return;
            }
            if (claimed) {
                interfaces.waiting.addLast(this);
            }
            if (interfaces.waiting.isEmpty()) {
                interfaces.idle++;
            } else {
                interfaces.waiting.removeFirst().launchNext();
            }
        }

        private void launchNext() {
            Send send = first;
            if (send != null) {
                first = send.next;
                waiting--;
                send.next = null;
                if (first == null) {
                    last = null;
                }
                sending = send;
                send.launch();
            }
        }
    }

    private static final class Interfaces {
        final ArrayDeque<Lane> waiting = new ArrayDeque<>(2);
        int idle;

        Interfaces(int count) {
            idle = count;
        }
    }

    private final Nics nics;
    private final boolean ordered;
    private final @Nullable Lane[] lanes;
    private final @Nullable Interfaces[] interfacesOfNode;
    /** Lanes of one node that can send at once; 0 for all. */
    private final int interfaceLimit;

    public SendOrder(Machine machine) {
        nics = Nics.of(machine);
        ordered = machine.node().eagerSends() == NodeModel.EagerSends.ORDERED;
        lanes = new Lane[nics.direct() ? machine.topology().links() : nics.count()];
        interfaceLimit = nics.direct() ? machine.node().nics() : 0;
        interfacesOfNode = new Interfaces[interfaceLimit > 0 ? nics.nodes() : 0];
    }

    /** Whether the machine orders its eager messages at all. */
    public boolean applies() {
        return ordered;
    }

    /**
     * Launches a message, now or when its turn comes.
     *
     * @param firstLink by which it leaves a node of a direct network, or -1 if it takes none
     */
    public void submit(Send send, boolean eager, Port source, int firstLink) {
        int laneId = nics.direct() ? firstLink : nics.indexOf(source);
        if (!eager || !ordered || laneId < 0) {
            send.launch();
            return;
        }
        Lane lane = lanes[laneId];
        if (lane == null) {
            int node = source.node();
            if (interfaceLimit > 0 && interfacesOfNode[node] == null) {
                interfacesOfNode[node] = new Interfaces(interfaceLimit);
            }
            lane = new Lane(interfaceLimit > 0 ? interfacesOfNode[node] : null);
            lanes[laneId] = lane;
        }
        lane.add(send);
    }
}
