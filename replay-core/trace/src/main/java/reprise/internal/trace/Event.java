package reprise.internal.trace;

/**
 * One step of one rank. Traces hold hundreds of millions, so writers and cursors each refill a single instance.
 *
 * <p>An MPI call becomes one event or several: MPI_Waitall is a WAIT for each request, and MPI_Sendrecv a RECEIVE and a
 * SEND with requests and then their WAITs. All but the first carry {@link #CONTINUES}, no gap and no recorded times.
 */
public final class Event {
    /** As a peer or tag of a receive or probe: the wildcard. */
    public static final int ANY = -1;
    /** As a request: the call blocks. As a root: there is none. As a time: not recorded. */
    public static final int NONE = -1;

    /** The limit of request ids, and so of one rank's requests that are open at once. */
    public static final int MAX_REQUESTS = 1 << 22;
    /** The limit of one message or block: 1 PiB. */
    public static final long MAX_BYTES = 1L << 50;

    /** Part of the same call as the event before. */
    public static final int CONTINUES = 1;
    /** A send that completes only once it is matched, however small. */
    public static final int SYNCHRONOUS = 2;
    /** A send that completes at once, however large. */
    public static final int BUFFERED = 4;
    /** A collective known to have used MPI_IN_PLACE. Its sizes are given as if it had not. */
    public static final int IN_PLACE = 8;
    /** A reduction with the program's own operator. */
    public static final int USER_OPERATOR = 16;
    /** A reduction whose operator does not commute. */
    public static final int NON_COMMUTATIVE = 32;
    /** Sizes that the trace does not hold, and that its reader estimated. */
    public static final int ESTIMATED = 64;

    public static final long[] NO_SIZES = new long[0];

    public EventKind kind = EventKind.COMPUTE;
    public MpiCall call = MpiCall.OTHER;
    /** Meaningful for a COLLECTIVE only. */
    public Operation operation = Operation.BARRIER;

    public int flags;
    /** Computing time since the rank's previous call. */
    public long gapNs;
    /** When the call began in the recorded run, on the rank's own clock, from its leaving MPI_Init. */
    public long startNs = NONE;
    /** How long the call took in the recorded run, the polling that led up to it included. */
    public long durationNs = NONE;

    /** An index into the trace's communicators; 0 is MPI_COMM_WORLD. */
    public int communicator;
    /**
     * The other end or the root, as a <b>world</b> rank. In a rooted collective on an inter-communicator, the root's
     * fellow group members have {@link #NONE}.
     */
    public int peer = NONE;

    public long tag;
    /**
     * The payload of a message; 0 for a receive. For bcast, reduce, allreduce and the scans, the buffer. For other
     * collectives this rank's own block, and for alltoallv and alltoallw all that it sends.
     */
    public long bytes;
    /** The number of elements in {@code bytes} of a collective; 0 if not recorded. */
    public long elements;
    /**
     * A small number, private to the rank, that a later WAIT names. Posting on an id that is in use lets go of the
     * earlier operation, which still takes place.
     */
    public int request = NONE;

    public double flops;
    /**
     * Block sizes by rank in the communicator (on an inter-communicator, in the other group; for allgatherv and
     * reduce_scatter, in both groups). Gatherv and scatterv have them at the root, allgatherv and reduce_scatter
     * everywhere. Alltoallv and alltoallw have twice as many: what this rank sends to each, then what it receives.
     */
    public long[] sizes = NO_SIZES;

    /** An index into {@link Trace#sites}; 0 if unknown. Every event of a call has it. */
    public int site;

    /** The level of the rank's latest MPI_Pcontrol, by which a program marks its phases; 0 before the first. */
    public int phase;

    /** Resets every field, for a new event of this kind. */
    public Event reset(EventKind newKind, MpiCall newCall) {
        kind = newKind;
        call = newCall;
        operation = Operation.BARRIER;
        flags = 0;
        gapNs = 0;
        startNs = NONE;
        durationNs = NONE;
        communicator = 0;
        peer = NONE;
        tag = 0;
        bytes = 0;
        elements = 0;
        request = NONE;
        flops = 0;
        sizes = NO_SIZES;
        site = 0;
        phase = 0;
        return this;
    }

    /** Takes over every field of another. The two share their sizes. */
    public Event copy(Event other) {
        long[][] row = Column.table(1);
        Column.store(other, row, 0);
        Column.load(row, 0, this);
        sizes = other.sizes;
        return this;
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public boolean hasWildcard() {
        return (kind == EventKind.RECEIVE || kind == EventKind.PROBE) && (peer == ANY || tag == ANY);
    }

    public boolean isWildcardReceive() {
        return kind == EventKind.RECEIVE && hasWildcard();
    }

    /** The call's name without its prefix: "waitall", "allreduce", "ibcast". */
    public String callName() {
        if (kind != EventKind.COLLECTIVE) {
            return call == MpiCall.OTHER ? kind.label() : call.label();
        }
        return request == NONE ? operation.label() : "i" + operation.label();
    }
}
