package reprise.internal.convert.otf2;

/** One record inside an MPI call, with the archive's ids. Instances are filled again and again. */
final class MpiRecord {
    /** The records that a replay acts on. */
    enum RecordType {
        SEND,
        RECEIVE,
        ISEND,
        ISEND_COMPLETE,
        IRECV_REQUEST,
        IRECV_COMPLETE,
        CANCELLED,
        COLLECTIVE,
        COLLECTIVE_REQUEST,
        COLLECTIVE_COMPLETE,
        WINDOW_COLLECTIVE,
        PUT,
        GET,
        ATOMIC,
        TRANSFER_COMPLETE
    }

    RecordType type = RecordType.SEND;
    /** Where it starts in its file. */
    long offset;
    /** The communicator, or the window of a one-sided record. */
    long scope;
    /** The other end or the root, as a rank in the communicator. */
    long peer;

    long tag;
    /** A message's length, or what a collective or an atomic operation sent. */
    long bytes;

    long receivedBytes;
    long request;
    int operation;
}
