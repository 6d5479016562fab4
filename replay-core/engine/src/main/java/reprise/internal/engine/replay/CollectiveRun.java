package reprise.internal.engine.replay;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.collective.CollectiveCall;
import reprise.internal.engine.collective.Schedule;
import reprise.internal.trace.Communicator;

/**
 * One rank's part in one collective call, with the time that its core spends on it. It runs beside its rank, so a
 * non-blocking one overlaps computing. A stage that the library runs in the background is a run of its own.
 */
final class CollectiveRun extends Actor implements Schedule.Step {
    /** What the rank waits for. */
    static final class Completion extends Request {
        final CollectiveTally.Row row;

        Completion(Rank rank, CollectiveTally.Row row) {
            super(rank, 0, 0, 0);
            this.row = row;
        }
    }

    private static final int OPERATION_BITS = 5;
    private static final int LANE_BITS = 2;

    final CollectiveCall call;
    /** The rank's {@link Completion} or, for a stage, what its call waits for. */
    final Request completion;
    /** Which of its communicator's collectives this is, from 0. */
    final long sequence;
    /** The size of the call's buffers on this rank. */
    final double bufferBytes;

    private final Rank rank;
    private final Communicator communicator;
    private final int context;
    private final long tag;
    private final Schedule schedule;
    private final double entryS;
    private @Nullable List<Request> stages;

    /** Work that it can do only once all that it now waits for is complete. */
    private double deferredS;

    private boolean entered;
    private boolean ended;

    CollectiveRun(
            Rank rank,
            int communicatorId,
            long sequence,
            CollectiveCall call,
            Schedule schedule,
            CollectiveTally.Row row) {
        this(rank, communicatorId, sequence, 0, call, schedule, new Completion(rank, row));
        copy(rank);
        idealS = entryS;
        lateCause = cause;
    }

    private CollectiveRun(
            Rank rank,
            int communicatorId,
            long sequence,
            int lane,
            CollectiveCall call,
            Schedule schedule,
            Request completion) {
        super(rank.job);
        this.rank = rank;
        this.call = call;
        this.sequence = sequence;
        this.schedule = schedule;
        this.completion = completion;
        communicator = job.trace.communicators().get(communicatorId);
        context = ~communicatorId;
        // With the operation in the tag, members that disagree on it stop, and are named, instead of matching.
        tag = (((sequence << LANE_BITS) | lane) << OPERATION_BITS)
                | call.operation().ordinal();
        entryS = job.agenda.nowS();
        bufferBytes = call.bufferBytes(communicator.size());
        spend(job.collectives.software.callS());
    }

    @Override
    void resume() {
        // What the rank owes on entry delays its first sends by itself, and needs no stop of its own.
        while (!entered || !blocked()) {
            entered = true;
            if (ended) {
                finish();
                return;
            }
            ended = !schedule.next(this);
            deferredS += ended ? 0 : job.collectives.software.stepS();
        }
    }

    @Override
    void unblocked() {
        spendDeferred();
        rest();
    }

    /** The messages of a step are posted together. */
    @Override
    double nowS() {
        return job.agenda.nowS();
    }

    /** Whether it must stop here. If so, it will be resumed once it can go on. */
    private boolean blocked() {
        if (awaits()) {
            return true;
        }
        spendDeferred();
        boolean busy = busyUntilS > nowS();
        if (busy) {
            rest();
        }
        return busy;
    }

    private void spendDeferred() {
        if (deferredS > 0) {
            spend(deferredS);
            deferredS = 0;
        }
    }

    private void finish() {
        if (completion instanceof Completion whole) {
            double elapsedS = job.agenda.nowS() - entryS;
            double waitS = Math.min(elapsedS, idealS - entryS);
            whole.row.add(call.bytes(), schedule.algorithm(), waitS, elapsedS - waitS);
            job.collectives.running--;
        }
        completion.copy(this);
        completion.complete();
    }

    @Override
    public void send(int peer, long bytes) {
        await(job.messaging.send(this, rank, job.ranks[communicator.member(peer)], context, tag, bytes, 0));
    }

    @Override
    public void receive(int peer) {
        await(job.messaging.receive(this, rank, context, communicator.member(peer), tag));
    }

    @Override
    public void copy(long bytes, long blocks) {
        spend(bytes * job.collectives.inNode.weight(bufferBytes) / job.collectives.inNode.pairBytesPerS()
                + blocks * job.collectives.software.blockS());
    }

    @Override
    public void reduce(long bytes) {
        deferredS += bytes / job.collectives.inNode.reduceBytesPerS();
    }

    @Override
    public boolean startBeside(int lane, Schedule stage) {
        var run = new CollectiveRun(rank, ~context, sequence, lane, call, stage, new Request(this, 0, 0, 0));
        run.copy(this);
        if (stages == null) {
            stages = new ArrayList<>(2);
        }
        stages.add(run.completion);
        run.spend(Math.max(0, busyUntilS - job.agenda.nowS()) / job.stretch);
        run.resume();
        return true;
    }

    @Override
    public void awaitStages() {
        if (stages != null) {
            stages.forEach(this::await);
            stages.clear();
        }
    }
}
