package reprise.internal.engine.replay;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.node.InNodeCopies;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.EventKind;

/** One MPI process: it computes for its own recorded gaps, and runs its events until one makes it wait. */
final class Rank extends Actor {
    private static final Request[] NO_REQUESTS = new Request[0];
    private static final int PROGRESS_EVENTS = 4096;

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
    /** Whether it is computing the gap before {@link #event}. */
    private boolean computing;
    /** By request id. */
    private @Nullable Request[] requests = NO_REQUESTS;

    private int requestsInUse;
    private CallTally.@Nullable Row call;
    private double callEntryS;

    /** The call that it is computing for, if that has been looked up. */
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
            exposed.row.exposedS += job.agenda.nowS() - exposedSinceS;
            exposed = null;
        }
        do {
            if (!computing && !readEvent()) {
                return;
            }
            computing = false;
            if (event.kind != EventKind.COMPUTE) {
                if (call == null) {
                    call = nextCall != null ? nextCall : job.calls.row(event);
                    nextCall = null;
                    call.enter(event);
                    callEntryS = job.agenda.nowS();
                    idealS = callEntryS;
                    lateCause = cause;
                }
                execute();
            }
        } while (!blocked());
    }

    /** Moves on to the next event. Returns false if there is none, or if the rank has to compute first. */
    private boolean readEvent() {
        if (!cursor.next(event)) {
            leaveCall();
            finished = true;
            finishS = job.agenda.nowS();
            job.rankFinished(this);
            return false;
        }
        eventsRead++;
        if (++job.eventsRead % PROGRESS_EVENTS == 0) {
            job.progress.advance(PROGRESS_EVENTS);
        }
        boolean computes = event.gapNs > 0 || event.flops > 0;
        if (computes || !event.has(Event.CONTINUES) || event.kind == EventKind.COLLECTIVE) {
            leaveCall();
        }
        if (computes) {
            double gapS = job.computeS(event);
            computeS += gapS;
            computing = true;
            if (job.causes != null) {
                CallTally.Row row = job.calls.row(event);
                nextCall = event.kind == EventKind.COMPUTE ? null : row;
                job.causes.add(this, row, job.agenda.nowS() + gapS, gapS);
            }
            wakeAt(job.agenda.nowS() + gapS);
        }
        return !computes;
    }

    private void leaveCall() {
        if (call == null) {
            return;
        }
        double nowS = job.agenda.nowS();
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
            case COLLECTIVE -> post(job.collectives.start(this, event));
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
        if (!request.complete && request instanceof CollectiveRun.Completion completion) {
            exposed = completion;
            exposedSinceS = job.agenda.nowS();
        }
        await(request);
    }
}
