package reprise.internal.machine.routing;

/** What adaptive routing may see of the traffic, in the units that are routed: chunks or packets. */
public interface LinkQueues {
    /** The routes of chunks that are active on a link now, or the packets that hold or ask for its credit. */
    int queuedOn(int link);

    /** Those of them that a new one would have to wait for, which packets in flight are not. */
    default int aheadOn(int link) {
        return queuedOn(link);
    }

    /** How many the buffer of a global link holds; 0 in a model that has no buffers. */
    default int depth() {
        return 0;
    }
}
