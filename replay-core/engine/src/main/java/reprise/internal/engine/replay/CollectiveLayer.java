package reprise.internal.engine.replay;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.engine.collective.CollectiveCall;
import reprise.internal.engine.collective.Collectives;
import reprise.internal.engine.collective.Members;
import reprise.internal.engine.collective.Schedule;
import reprise.internal.machine.InNodeCosts;
import reprise.internal.machine.MpiModel;
import reprise.internal.machine.placement.Placement;
import reprise.internal.trace.Communicator;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.EventKind;

/** Starts one job's collective calls: numbers them within their communicator, and picks what runs each. */
final class CollectiveLayer {
    /** Among fewer ranks a collective is soon over, and one rank's events are too large a share to read twice. */
    private static final int MANY_RANKS = 128;

    /** Calls that have begun and not ended. */
    long running;

    final MpiModel.CollectiveCosts software;
    final InNodeCosts inNode;

    private final JobRun job;
    private final Placement placement;
    private final MpiModel mpi;
    private final Collectives library;
    private final @Nullable Offloading offloading;
    private final @Nullable State[] states;
    private final CollectiveTally tally = new CollectiveTally();
    private final long[][] latestSizes = new long[4][];
    private int oldestSizes;
    private long nonBlockingCalls;
    private long impliedCalls;

    /** @param calls how many collectives each member has entered */
    private record State(Members members, long[] calls) {}

    CollectiveLayer(
            JobRun job, Placement placement, MpiModel mpi, InNodeCosts inNode, @Nullable Offloading offloading) {
        this.job = job;
        this.placement = placement;
        this.offloading = offloading;
        this.inNode = inNode;
        this.mpi = mpi;
        software = mpi.collectives();
        library = newLibrary();
        states = new State[job.trace.communicators().size()];
    }

    /** Enters the collective of this event, and returns what to wait for. */
    Request start(Rank rank, Event event) {
        CollectiveCall call;
        boolean offloaded;
        Schedule schedule;
        State state = state(event.communicator);
        try {
            call = call(rank.index, event);
            offloaded = offloading != null && offloading.takes(event.communicator, call);
            schedule = offloaded ? Offloading.SCHEDULE : library.plan(state.members(), call);
        } catch (InputException inconsistent) {
            throw failure(rank, event, String.valueOf(inconsistent.getMessage()));
        }
        var run = new CollectiveRun(
                rank,
                event.communicator,
                state.calls()[call.member()]++,
                call,
                schedule,
                tally.row(call, state.calls().length));
        running++;
        nonBlockingCalls += call.nonBlocking() ? 1 : 0;
        impliedCalls += event.operation.implied() ? 1 : 0;
        if (offloading != null && offloaded) {
            offloading.join(event.communicator, run);
        }
        run.resume();
        return run.completion;
    }

    /** These sizes, or an equal list that another rank has. All members of an allgatherv list the same, one for each. */
    long[] shared(long[] sizes) {
        for (long[] known : latestSizes) {
            if (Arrays.equals(known, sizes)) {
                return known;
            }
        }
        latestSizes[oldestSizes] = sizes;
        oldestSizes = (oldestSizes + 1) % latestSizes.length;
        return sizes;
    }

    /** Roughly how many messages the collectives of a large job make, by those of its middle rank. */
    long likelyMessages() {
        int ranks = job.trace.ranks();
        if (ranks < MANY_RANKS) {
            return 0;
        }
        // One of its own, whose notes nobody reads.
        Collectives planner = newLibrary();
        long messages = 0;
        var event = new Event();
        for (EventCursor cursor = job.trace.cursor(ranks / 2); cursor.next(event); ) {
            try {
                if (event.kind == EventKind.COLLECTIVE) {
                    messages += planner.plan(state(event.communicator).members(), call(ranks / 2, event))
                            .countExchanges();
                }
            } catch (InputException inconsistent) {
                // The replay says so when it gets there.
                break;
            }
        }
        return messages * ranks;
    }

    List<CollectiveTimes> times() {
        return tally.times();
    }

    /** Refuses a replay that ended only because eager messages hid that members disagree on their collectives. */
    void checkAgreement() {
        for (int id = 0; id < states.length; id++) {
            State state = states[id];
            for (int member = 1; state != null && member < state.calls().length; member++) {
                if (state.calls()[member] != state.calls()[0]) {
                    Communicator communicator = job.trace.communicators().get(id);
                    throw new InputException(job.name() + ": on communicator " + id + " rank " + communicator.member(0)
                            + " makes " + state.calls()[0] + " collective calls and rank "
                            + communicator.member(member) + " makes " + state.calls()[member]
                            + "; the trace is incomplete");
                }
            }
        }
    }

    void addNotes(Notes notes) {
        for (Note note : library.notes()) {
            notes.add(note);
        }
        notes.count(
                Note.Kind.ASSUMED,
                "collective-progress",
                "non-blocking collectives advance while their ranks compute",
                nonBlockingCalls);
        notes.count(
                Note.Kind.ASSUMED,
                "implied-barrier",
                "making a communicator or fencing a window costs one barrier",
                impliedCalls);
    }

    private Collectives newLibrary() {
        return new Collectives(mpi.library(), mpi.algorithms(), mpi.picks());
    }

    private State state(int communicatorId) {
        State state = states[communicatorId];
        if (state == null) {
            Communicator communicator = job.trace.communicators().get(communicatorId);
            int[] nodes = placement.nodes();
            state = new State(
                    new Members(communicator, world -> nodes[world], placement.grid()), new long[communicator.size()]);
            states[communicatorId] = state;
        }
        return state;
    }

    private CollectiveCall call(int rank, Event event) {
        Communicator communicator = job.trace.communicators().get(event.communicator);
        int member = communicator.indexOf(rank);
        int root = event.peer == Event.NONE ? -1 : communicator.indexOf(event.peer);
        if (member < 0 || (event.operation.rooted() && event.peer != Event.NONE && root < 0)) {
            throw new InputException(
                    "rank " + (member < 0 ? rank : event.peer) + " is not in communicator " + event.communicator);
        }
        boolean nonBlocking = event.request != Event.NONE;
        return new CollectiveCall(
                event.operation, member, root, event.bytes, event.elements, event.sizes, event.flags, nonBlocking);
    }

    private InputException failure(Rank rank, Event event, String problem) {
        return new InputException(job.name() + ": rank " + rank.index + ", event " + rank.eventsRead + " ("
                + event.callName() + "): " + problem);
    }
}
