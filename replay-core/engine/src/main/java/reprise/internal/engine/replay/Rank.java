package reprise.internal.engine.replay;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.node.InNodeCopies;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.EventKind;

/**
 * One MPI process: it computes for its own recorded gaps, and runs its events until one makes it wait.
 *
 * <p>Without wildcards, which send meets which receive does not depend on time. So a rank makes such calls ahead of the
 * agenda, by its own clock, and is fetched from memory once for a burst of them and not twice for each.
 */
final class Rank extends Actor {
    private static final Request[] NO_REQUESTS = new Request[0];

    /** A rank that never has to wait would otherwise post its whole trace at once. */
    private static final int MOST_AHEAD = 128;

    final int index;
    final Port port;
    final InNodeCopies.Core core = new InNodeCopies.Core();
    final MatchQueue receives = new MatchQueue();
    final MatchQueue messages = new MatchQueue();
    /** The event that it is at. */
    final Event event = new Event();

    @Nullable
    Request probe;

    long eventsRead;
    boolean finished;
    double computeS;
    double waitS;
    double networkS;
    double finishS;

    private final EventCursor cursor;
    /** Whether {@link #event} is read and yet to be run. */
    private boolean due;

    private boolean ended;

    /** The events that it has run since the agenda last caught up with it. */
    private int ahead;

    /** Those of non-blocking collectives that it has not waited for. */
    private int collectiveRequests;

    /** By request id. */
    private @Nullable Request[] requests = NO_REQUESTS;

    private int requestsInUse;
    private CallTally.@Nullable Row call;
    private double callEntryS;

    /** The call that {@link #event} is to begin. */
    private CallTally.@Nullable Row nextCall;

    /** A non-blocking collective that it waits for, and since when. */
    private CollectiveRun.@Nullable Completion exposed;

    private double exposedSinceS;

    Rank(JobRun job, int index, Port port, EventCursor cursor) {
        super(job);
        this.index = index;
        this.port = port;
        this.cursor = cursor;
    }

    @Override
    void resume() {
        if (exposed != null) {
            exposed.row.exposedS += nowS() - exposedSinceS;
            exposed = null;
        }
        do {
            if (!due) {
                readEvent();
            }
            if (busyUntilS <= job.agenda.nowS()) {
                ahead = 0;
            } else if (mayRunAhead()) {
                ahead++;
            } else {
                rest();
                return;
            }
            if (ended) {
                finish();
                return;
            }
            due = false;
            if (nextCall != null) {
                enterCall(nextCall);
            }
            execute();
        } while (!awaits());
    }

    @Override
    void unblocked() {
        wakeAt(job.agenda.nowS());
    }

    @Override
    double nowS() {
        return busyUntilS > job.agenda.nowS() ? busyUntilS : job.agenda.nowS();
    }

    private boolean mayRunAhead() {
        EventKind kind = event.kind;
        boolean waits = kind == EventKind.WAIT || kind == EventKind.WAIT_ALL;
        return (waits ? collectiveRequests == 0 : kind == EventKind.SEND || kind == EventKind.RECEIVE)
                && !ended
                && ahead < MOST_AHEAD
                && !job.messaging.matchesByTime();
    }

    /** Moves on to the next event, and does the computing before it. */
    private void readEvent() {
        due = true;
        if (!cursor.next(event)) {
            ended = true;
            leaveCall();
            return;
        }
        eventsRead++;
        job.progress.eventRead();
        if (event.sizes.length > 0) {
            event.sizes = job.collectives.shared(event.sizes);
        }
        boolean computes = event.gapNs > 0 || event.flops > 0;
        if (computes || !event.has(Event.CONTINUES) || event.kind == EventKind.COLLECTIVE) {
            leaveCall();
        }
        if (call != null || (event.kind == EventKind.COMPUTE && !computes)) {
            return;
        }
        CallTally.Row row = job.calls.row(event);
        if (computes) {
            double gapS = job.computeS(event);
            computeS += gapS;
            busyUntilS = nowS() + gapS;
            if (job.causes != null) {
                job.causes.add(this, row, busyUntilS, gapS);
            }
        }
        nextCall = event.kind == EventKind.COMPUTE ? null : row;
    }

    private void enterCall(CallTally.Row row) {
        call = row;
        nextCall = null;
        row.enter(event);
        callEntryS = nowS();
        idealS = callEntryS;
        lateCause = cause;
    }

    private void finish() {
        finished = true;
        finishS = job.agenda.nowS();
        job.rankFinished(this);
    }

    private void leaveCall() {
        if (call == null) {
            return;
        }
        double nowS = nowS();
        double waitedS = (idealS < nowS ? idealS : nowS) - callEntryS;
        double restS = nowS - callEntryS - waitedS;
        waitS += waitedS;
        networkS += restS;
        call.leave(index, waitedS, restS);
        if (job.causes != null) {
            job.causes.leave(this, call, callEntryS, nowS, waitedS);
        }
        if (job.listener != null) {
            job.listener.returned(job.index, index, call.place.call(), callEntryS, nowS, waitedS);
        }
        call = null;
    }

    private void execute() {
        Messaging messaging = job.messaging;
        int context = event.communicator;
        switch (event.kind) {
            case SEND ->
                post(messaging.send(this, this, job.ranks[event.peer], context, event.tag, event.bytes, event.flags));
            case RECEIVE -> post(messaging.receive(this, this, context, event.peer, event.tag));
            case WAIT -> awaitId(event.request);
            case WAIT_ALL -> {
                for (int id = 0; id < requestsInUse; id++) {
                    awaitId(id);
                }
                requestsInUse = 0;
            }
            case PROBE -> await(messaging.probe(this, context, event.peer, event.tag));
            case COLLECTIVE -> {
                collectiveRequests += event.request == Event.NONE ? 0 : 1;
                post(job.collectives.start(this, event));
            }
            case PUT, GET ->
                post(messaging.oneSided(
                        this, job.ranks[event.peer], context, event.bytes, event.kind == EventKind.GET));
            case COMPUTE -> {}
        }
    }

    private void post(Request request) {
        int id = event.request;
        if (id == Event.NONE) {
            await(request);
            return;
        }
        if (id >= requests.length) {
            requests = Arrays.copyOf(requests, Math.max(8, 2 * id));
        }
        requests[id] = request;
        if (id >= requestsInUse) {
            requestsInUse = id + 1;
        }
    }

    private void awaitId(int id) {
        Request request = id < requests.length ? requests[id] : null;
        if (request == null) {
            job.waitsForNothing += event.kind == EventKind.WAIT ? 1 : 0;
            return;
        }
        requests[id] = null;
        if (collectiveRequests > 0 && request instanceof CollectiveRun.Completion completion) {
            collectiveRequests--;
            if (!request.complete) {
                exposed = completion;
                exposedSinceS = job.agenda.nowS();
            }
        }
        await(request);
    }
}
