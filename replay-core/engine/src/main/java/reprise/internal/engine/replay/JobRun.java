package reprise.internal.engine.replay;

import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.base.Progress;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.transport.Transport;
import reprise.internal.machine.Machine;
import reprise.internal.machine.MpiModel;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.MpiCall;
import reprise.internal.trace.Trace;

/** One job while it runs: its ranks and the MPI library that they share. */
final class JobRun {
    /** Among fewer ranks a collective is soon over, and one rank's events are too large a share to read twice. */
    private static final int MANY_RANKS = 128;

    final int index;
    final Trace trace;
    final Agenda agenda;
    final JobProgress progress;
    final @Nullable ReplayListener listener;
    /** How many times as long all that it does takes; see {@link Background}. */
    final double stretch;

    final Rank[] ranks;
    final Messaging messaging;
    final CollectiveLayer collectives;
    final CallTally calls;
    /** Null unless the replay follows the critical path. */
    final @Nullable Causes causes;
    /** Actors about to resume and messages under way. At zero the job has ended, or is stuck. */
    long pending;

    long waitsForNothing;

    private final Job job;
    private final Machine machine;
    private final Runnable onIdle;
    private int unfinishedRanks;
    private double longestComputingS = Double.NaN;

    JobRun(
            int index,
            Job job,
            Port[] ports,
            Machine machine,
            Transport transport,
            ReplaySettings settings,
            Progress.Task progress,
            double stretch,
            Runnable onIdle) {
        this.stretch = stretch;
        this.index = index;
        this.job = job;
        this.machine = machine;
        this.onIdle = onIdle;
        trace = job.trace();
        agenda = transport.agenda();
        listener = job.background() ? null : settings.listener();
        ranks = new Rank[trace.ranks()];
        unfinishedRanks = ranks.length;
        calls = new CallTally(trace);
        causes = settings.diagnosed() && !job.background()
                ? new Causes(ranks, calls.row(new Event().reset(EventKind.COMPUTE, MpiCall.OTHER)), job.startS())
                : null;
        MpiModel mpi = transport.mpi();
        MpiModel.Offload offload = mpi.offload();
        messaging = new Messaging(this, transport, mpi, new WildcardBudget(trace));
        collectives = new CollectiveLayer(
                this, job, mpi, transport.inNode(), offload == null ? null : new Offloading(this, transport, offload));
        boolean longCollectives = ranks.length >= MANY_RANKS && progress != Progress.Task.SILENT;
        this.progress =
                new JobProgress(progress, trace.events(), longCollectives ? CollectiveMessages.estimate(job, mpi) : 0);
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[rank] = new Rank(this, rank, ports[rank].stretched(stretch), trace.cursor(rank));
        }
    }

    String name() {
        return job.name();
    }

    double startS() {
        return job.startS();
    }

    double longestComputingS() {
        if (Double.isNaN(longestComputingS)) {
            longestComputingS = Job.longestComputingS(trace, machine);
        }
        return longestComputingS;
    }

    void startAt(double timeS) {
        for (Rank rank : ranks) {
            rank.cause = causes == null ? null : causes.start;
            rank.wakeAt(timeS);
        }
    }

    /** How long this machine takes over the computing before and in an event. */
    double computeS(Event event) {
        double gapS = event.gapNs / 1e9;
        if (event.flops > 0) {
            if (Double.isNaN(machine.node().flops())) {
                throw new InputException(name() + ": the trace gives its computing in flops, and machine "
                        + machine.name() + " has no speed; give one, as in --set node.flops=1e9");
            }
            gapS += event.flops / machine.node().flops();
        }
        return stretch * gapS / machine.node().computeSpeed();
    }

    void rankFinished(Rank rank) {
        if (--unfinishedRanks == 0) {
            progress.finished();
        }
        if (listener != null) {
            listener.finished(index, rank.index, rank.finishS);
        }
    }

    void checkIdle() {
        if (pending == 0) {
            onIdle.run();
        }
    }

    /** For a job that is idle: throws unless it has run to its end. */
    void checkFinished() {
        if (unfinishedRanks > 0) {
            throw new InputException(Deadlock.describe(this, machine.mpi()));
        }
        collectives.checkAgreement();
    }

    JobResult result() {
        var times = new JobResult.RankTimes(
                new double[ranks.length],
                new double[ranks.length],
                new double[ranks.length],
                new double[ranks.length],
                causes == null ? new double[0] : causes.causedWaitS);
        Rank last = ranks[0];
        for (Rank rank : ranks) {
            times.computeS()[rank.index] = rank.computeS;
            times.waitS()[rank.index] = rank.waitS;
            times.networkS()[rank.index] = rank.networkS;
            times.totalS()[rank.index] = rank.finishS - job.startS();
            last = rank.finishS > last.finishS ? rank : last;
        }
        // This comes first, since it gives each site its part.
        CriticalPath path = causes == null ? CriticalPath.NONE : causes.path(last);
        return new JobResult(
                name(),
                job.startS(),
                last.finishS - job.startS(),
                messaging.p2pMessages,
                messaging.p2pBytes,
                messaging.collectiveMessages,
                messaging.collectiveBytes,
                messaging.rmaBytes,
                times,
                collectives.times(),
                calls.times(),
                path);
    }

    void addNotes(Notes notes) {
        long unsent = 0;
        long unreceived = 0;
        long unanswered = 0;
        for (Rank rank : ranks) {
            unanswered += rank.receives.size();
            for (Request message = rank.messages.oldest(); message != null; message = message.newer) {
                if (((Message) message).arrived) {
                    unreceived++;
                } else {
                    unsent++;
                }
            }
        }
        countLost(
                notes, "unsent-messages", "rendezvous messages that never moved, since nothing receives them", unsent);
        notes.count(
                Note.Kind.SKIPPED,
                "unreceived-messages",
                "receives of messages that were delivered are not in the trace",
                unreceived);
        countLost(notes, "unmatched-receives", "receives that no message matched and nothing waited for", unanswered);
        countLost(notes, "stray-waits", "waits for a request that was never posted", waitsForNothing);
        countLost(
                notes, "unfinished-collectives", "non-blocking collectives that never completed", collectives.running);
        notes.count(
                Note.Kind.ESTIMATED,
                "wildcards",
                "wildcard receives with no recorded source or tag took the first message that was sent",
                messaging.wildcardMatches);
        collectives.addNotes(notes);
    }

    /** For calls whose traffic never moved. */
    private static void countLost(Notes notes, String code, String text, long calls) {
        if (calls > 0) {
            notes.add(new Note(Note.Kind.SKIPPED, code, text, calls).with(Note.LOST_CALLS, (double) calls));
        }
    }
}
