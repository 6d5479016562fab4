package reprise.internal.engine.replay;

import java.util.HashMap;
import java.util.Map;
import reprise.internal.base.InputException;
import reprise.internal.engine.collective.Collectives;
import reprise.internal.engine.collective.Members;
import reprise.internal.machine.MpiModel;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.EventKind;

/** Roughly how many messages a job's collectives will make. The algorithms decide that, so the trace alone does not tell. */
public final class CollectiveMessages {
    private CollectiveMessages() {}

    /** Takes the middle rank for all, so it costs that rank's share of a replay. */
    public static long estimate(Job job, MpiModel mpi) {
        var library = new Collectives(mpi.library(), mpi.algorithms(), mpi.picks());
        Map<Integer, Members> members = new HashMap<>();
        int rank = job.trace().ranks() / 2;
        long messages = 0;
        var event = new Event();
        for (EventCursor cursor = job.trace().cursor(rank); cursor.next(event); ) {
            if (event.kind == EventKind.COLLECTIVE) {
                try {
                    messages += library.plan(
                                    members.computeIfAbsent(event.communicator, job::members),
                                    CollectiveLayer.call(job.trace(), rank, event))
                            .countExchanges();
                } catch (InputException inconsistent) {
                    // The replay says so when it gets there.
                    break;
                }
            }
        }
        return messages * job.trace().ranks();
    }
}
