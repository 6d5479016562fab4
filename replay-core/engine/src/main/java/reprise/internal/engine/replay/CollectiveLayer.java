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
import reprise.internal.trace.Communicator;
import reprise.internal.trace.Event;
import reprise.internal.trace.Trace;

/** Starts one job's collective calls: numbers them within their communicator, and picks what runs each. */
final class CollectiveLayer {
    /** Calls that have begun and not ended. */
    long running;

    final MpiModel.CollectiveCosts software;
    final InNodeCosts inNode;

    private final JobRun job;
    private final Job placed;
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

    CollectiveLayer(JobRun job, Job placed, MpiModel mpi, InNodeCosts inNode, @Nullable Offloading offloading) {
        this.job = job;
        this.placed = placed;
        this.offloading = offloading;
        this.inNode = inNode;
        software = mpi.collectives();
        library = new Collectives(mpi.library(), mpi.algorithms(), mpi.picks());
        states = new State[job.trace.communicators().size()];
    }

    /** Enters the collective of this event, and returns what to wait for. */
    Request start(Rank rank, Event event) {
        CollectiveCall call;
        boolean offloaded;
        Schedule schedule;
        State state = state(event.communicator);
        try {
            call = call(job.trace, rank.index, event);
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

    private State state(int communicatorId) {
        State state = states[communicatorId];
        if (state == null) {
            int size = job.trace.communicators().get(communicatorId).size();
            state = new State(placed.members(communicatorId), new long[size]);
            states[communicatorId] = state;
        }
        return state;
    }

    static CollectiveCall call(Trace trace, int rank, Event event) {
        Communicator communicator = trace.communicators().get(event.communicator);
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
