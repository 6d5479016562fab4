package reprise.internal.convert.otf2;

import reprise.internal.base.InputException;
import reprise.internal.trace.Communicator;
import reprise.internal.trace.Event;

/**
 * One rank's place in a communicator.
 *
 * @param number the communicator's number in the trace
 * @param index the rank's index among the members
 * @param firstPeer the index of the first member that it can address: of the other group, on an inter-communicator
 * @param peers how many it can address
 * @param worldPeers whether its records name peers by world rank
 */
record Membership(int number, Communicator communicator, int index, int firstPeer, int peers, boolean worldPeers) {
    private static final long ROOT_IS_CALLER = 0xFFFFFFFEL;
    private static final long ROOT_IN_OWN_GROUP = 0xFFFFFFFDL;

    static Membership of(int number, Communicator communicator, int rank, boolean worldPeers) {
        int index = communicator.indexOf(rank);
        if (index < 0) {
            throw new InputException("rank " + rank + " uses a communicator that it is no member of");
        }
        int split = communicator.firstGroupSize();
        return communicator.inter() && index < split
                ? new Membership(number, communicator, index, split, communicator.size() - split, worldPeers)
                : new Membership(number, communicator, index, 0, split, worldPeers);
    }

    boolean inter() {
        return communicator.inter();
    }

    int rank() {
        return communicator.member(index);
    }

    /** The world rank of a peer as a record names it. */
    int worldRank(long peer) {
        long at = worldPeers ? communicator.indexOf((int) peer) - firstPeer : peer;
        if (at < 0 || at >= peers) {
            throw new InputException("there is no rank " + peer + " in a communicator of " + peers);
        }
        return communicator.member(firstPeer + (int) at);
    }

    /** Likewise for a root, as {@link Event#peer} wants it. */
    int worldRoot(long root) {
        if (inter() && root == ROOT_IS_CALLER) {
            return rank();
        }
        return inter() && root == ROOT_IN_OWN_GROUP ? Event.NONE : worldRank(root);
    }
}
