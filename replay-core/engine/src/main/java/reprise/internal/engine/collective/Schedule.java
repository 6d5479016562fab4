package reprise.internal.engine.collective;

/**
 * One rank's part in one collective call, worked out a step at a time.
 *
 * <p>The sends and receives of a step are posted together, and the next step begins when all are complete. Between two
 * members, messages match in the order of posting.
 */
public interface Schedule {
    /** Takes the messages of a step. Peers are indices in the communicator. */
    interface Step {
        void send(int peer, long bytes);

        void receive(int peer);

        /** The rank copies so many bytes of its own, in so many separate blocks, before it sends any more. */
        default void copy(long bytes, long blocks) {}

        /** Once the step's messages are complete, the rank combines so many bytes of them with its own vector. */
        default void reduce(long bytes) {}

        /**
         * Starts a stage that advances by itself, like a non-blocking call. Its messages match only those of its lane,
         * from 1 to 3.
         *
         * @return false if stages cannot overlap here; the caller must then post the stage's steps as its own
         */
        default boolean startBeside(int lane, Schedule stage) {
            return false;
        }

        /** Makes this step wait for all stages that were started beside it. */
        default void awaitStages() {}
    }

    /** The algorithm's name for reports. It is the same on every member, and a constant or cached string. */
    String algorithm();

    /** Posts the next step, which may be empty, or returns false and posts no message when the rank is done. */
    boolean next(Step step);

    /** Uses it up, and returns the fewer of its sends and its receives. Unlike a root's sends, that is typical of all members. */
    default long countExchanges() {
        var counter = new Step() {
            private long sends;
            private long receives;

            @Override
            public void send(int peer, long bytes) {
                sends++;
            }

            @Override
            public void receive(int peer) {
                receives++;
            }
        };
        boolean more = true;
        while (more) {
            more = next(counter);
        }
        return Math.min(counter.sends, counter.receives);
    }
}
