package reprise.internal.engine.replay;

import java.util.List;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.engine.network.flows.FlowNetwork;
import reprise.internal.machine.Machine;

/**
 * A job that starts over each time that it ends.
 *
 * <p>Beside a job that mostly computes, simulating it would be nearly all of the work. So it skips whole rounds while no
 * measured job runs and, if the work would still be out of proportion, goes into slow motion: its messages, chunks, delays and
 * computing all become longer by one factor. It then loads the same links at the same rates for the same share of the time,
 * and only changes less often.
 */
final class Background implements Runnable {
    /** In messages, or chunks of them: under a second's work, which is always spent. */
    private static final double LEAST_WORK = 200_000;

    /** Makes a round that is so many times as slow, and that runs an action at its end. */
    interface Rounds {
        JobRun next(double stretch, Runnable atEnd);
    }

    private final Rounds rounds;
    private final List<JobRun> measured;
    private final double chunkBytes;
    private final boolean maySlow;
    private JobRun round;
    private double roundStartS;
    private double mostStretch = 1;

    /** @param measured the jobs that it is the background of */
    Background(Rounds rounds, List<JobRun> measured, Machine machine, boolean maySlow) {
        this.rounds = rounds;
        this.measured = measured;
        this.maySlow = maySlow;
        chunkBytes = machine.routing().usesSeed() ? (double) machine.chunkBytes() : Double.POSITIVE_INFINITY;
        round = rounds.next(1, this);
    }

    void startAt(double timeS) {
        roundStartS = timeS;
        round.startAt(timeS);
    }

    @Override
    public void run() {
        round.checkFinished();
        double nowS = round.agenda.nowS();
        if (nowS <= roundStartS) {
            throw new InputException(round.name() + ": this background traffic takes no time, so it cannot repeat");
        }
        double periodS = (nowS - roundStartS) / round.stretch;
        double nextS = Double.POSITIVE_INFINITY;
        for (JobRun job : measured) {
            nextS = job.pending > 0 ? Math.min(nextS, job.startS()) : nextS;
        }
        double startS = nowS + Math.max(0, Math.floor((nextS - nowS) / periodS) - 1) * periodS;
        double stretch = maySlow ? stretch(startS, periodS) : 1;
        mostStretch = Math.max(mostStretch, stretch);
        round = rounds.next(stretch, this);
        startAt(startS);
    }

    /** A job is taken to last as long as it computes or, once it has outlived that, as long again as it has run. */
    private double stretch(double nowS, double periodS) {
        double spanS = 0;
        double allowed = LEAST_WORK;
        for (JobRun job : measured) {
            if (job.pending > 0 && job.startS() <= nowS + 2 * periodS) {
                spanS = Math.max(spanS, Math.max(job.longestComputingS(), 2 * (nowS - job.startS())));
                allowed += (double) job.trace.events() + 4 * work(job);
            }
        }
        double stretch = 1;
        while (spanS / (periodS * stretch) * work(round) > allowed && periodS * stretch < spanS) {
            stretch *= 2;
        }
        return stretch;
    }

    /** Of what a job has sent so far. */
    private double work(JobRun job) {
        Messaging sent = job.messaging;
        double messages = Math.max(1, (double) (sent.p2pMessages + sent.collectiveMessages));
        double bytes = (double) (sent.p2pBytes + sent.collectiveBytes + sent.rmaBytes);
        return Math.max(messages, Math.min(FlowNetwork.MOST_CHUNKS * messages, bytes / chunkBytes));
    }

    void addNotes(Notes notes) {
        if (mostStretch > 1) {
            notes.add(
                    Note.assumed(
                            "slow-background",
                            round.name()
                                    + " runs in slow motion: it loads the links as it would, but changes less often; --tolerance 0 replays every message"));
        }
    }
}
