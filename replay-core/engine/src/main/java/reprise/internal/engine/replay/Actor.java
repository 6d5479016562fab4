package reprise.internal.engine.replay;

/**
 * Something that posts operations and waits for them: a rank, or one rank's part in a collective.
 *
 * <p>Beside the real clock it keeps the time that it would have reached on an ideal network, had every rank entered its
 * current call when it really did. Messages carry that time along, so it follows the algorithm's own dependencies. What
 * a call takes by that clock is waiting for late ranks; the rest is the network's.
 */
abstract class Actor extends Moment implements Runnable {
    final JobRun job;
    /** When it has spent the overheads that it owes, and done its computing. */
    double busyUntilS;

    private int awaiting;

    Actor(JobRun job) {
        this.job = job;
    }

    /** Goes on until it must wait again. */
    abstract void resume();

    /** All that it waited for is complete. */
    abstract void unblocked();

    /** When what it posts now counts as posted. */
    abstract double nowS();

    @Override
    public final void run() {
        job.pending--;
        resume();
        job.checkIdle();
    }

    final void await(Request request) {
        if (request.complete) {
            take(request);
        } else if (!request.awaited) {
            request.awaited = true;
            awaiting++;
        }
    }

    /** Whether it must stop here until it is {@link #unblocked}. */
    final boolean awaits() {
        return awaiting > 0;
    }

    final void completed(Request request) {
        if (busyUntilS <= job.agenda.nowS()) {
            follow(request);
        }
        take(request);
        if (--awaiting == 0) {
            unblocked();
        }
    }

    /** Resumes it once it is no longer busy. */
    final void rest() {
        wakeAt(busyUntilS);
        busyUntilS = 0;
    }

    final void wakeAt(double timeS) {
        job.pending++;
        job.agenda.at(timeS, this);
    }

    /** Occupies the actor after whatever it is busy with, and returns when that ends. */
    final double spend(double overheadS) {
        double nowS = job.agenda.nowS();
        busyUntilS = (busyUntilS > nowS ? busyUntilS : nowS) + job.stretch * overheadS;
        return busyUntilS;
    }

    private void take(Request request) {
        waitFor(request);
        if (job.messaging.receiveOverheadS > 0 && request.receives()) {
            spend(job.messaging.receiveOverheadS);
        }
    }
}
