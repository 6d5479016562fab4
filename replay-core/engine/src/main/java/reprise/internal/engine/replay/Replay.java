package reprise.internal.engine.replay;

import java.util.ArrayList;
import java.util.List;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.base.Progress;
import reprise.internal.engine.network.Model;
import reprise.internal.engine.network.Port;
import reprise.internal.engine.transport.Transport;
import reprise.internal.machine.Machine;

/** Replays jobs on a machine. A replay owns all its state, so any number can run side by side. */
public final class Replay {
    private final Machine machine;
    private final ReplaySettings settings;
    private final Transport transport;
    private final Notes notes = new Notes();
    private int runningJobs;

    private Replay(Machine machine, ReplaySettings settings) {
        this.machine = machine;
        this.settings = settings;
        transport = new Transport(machine, settings.model(), settings.seed(), settings.tolerance());
    }

    /** Runs to the end, or throws an {@link InputException} that says which ranks are stuck and why. */
    public static ReplayResult run(Machine machine, List<Job> jobs, ReplaySettings settings) {
        long events = 0;
        for (Job job : jobs) {
            events += job.background() ? 0 : job.trace().events();
        }
        String name = switch (settings.model()) {
            case FLOW, PACKET -> "Replay on " + machine.name();
            case UNCONTENDED -> "Replay, uncontended";
            case IDEAL -> "Replay, ideal network";
        };
        try (Progress.Task progress = settings.progress().start(name, events)) {
            return new Replay(machine, settings).run(jobs, progress);
        }
    }

    private ReplayResult run(List<Job> jobs, Progress.Task progress) {
        List<Port[]> ports = Slots.ports(machine, transport, jobs);
        transport.expectFewMessages(() -> PacketCount.fewMessages(jobs));
        List<JobRun> runs = new ArrayList<>();
        List<Background> backgrounds = new ArrayList<>();
        for (int index = 0; index < jobs.size(); index++) {
            Job job = jobs.get(index);
            if (!job.background()) {
                var run = new JobRun(
                        index, job, ports.get(index), machine, transport, settings, progress, 1, this::jobIdle);
                runs.add(run);
                runningJobs++;
                run.startAt(job.startS());
            } else if (settings.model() != Model.IDEAL) {
                int own = index;
                // Packets are as many in slow motion.
                var background = new Background(
                        (stretch, atEnd) -> new JobRun(
                                own,
                                job,
                                ports.get(own),
                                machine,
                                transport,
                                settings,
                                Progress.Task.SILENT,
                                stretch,
                                atEnd),
                        runs,
                        machine,
                        settings.tolerance() != 0 && settings.model() != Model.PACKET);
                backgrounds.add(background);
                background.startAt(job.startS());
            }
        }
        if (runs.isEmpty()) {
            throw new InputException("there is no job to replay, only background traffic");
        }
        transport.agenda().run();
        List<JobResult> results = new ArrayList<>();
        for (JobRun run : runs) {
            run.checkFinished();
            run.addNotes(notes);
            if (!run.messaging.leftANode) {
                notes.add(Note.assumed(
                        "no-network-traffic",
                        (runs.size() > 1 ? run.name() + ": " : "")
                                + "no byte leaves a node, so the network plays no part; to test it, place the ranks on"
                                + " several nodes, as with --set node.ranks=1"));
            }
            results.add(run.result());
        }
        backgrounds.forEach(background -> background.addNotes(notes));
        addNotes(jobs);
        return new ReplayResult(results, transport.usage(), notes.sorted());
    }

    private void jobIdle() {
        if (--runningJobs == 0) {
            transport.agenda().stop();
        }
    }

    private void addNotes(List<Job> jobs) {
        List<Note> given = new ArrayList<>(machine.notes());
        for (Job job : jobs) {
            given.addAll(job.trace().notes());
            given.addAll(job.placement().notes());
        }
        for (Note note : given) {
            notes.add(note);
        }
        if (machine.node().computeSpeed() != 1) {
            notes.add(Note.assumed(
                    "compute-speed", "computing runs " + machine.node().computeSpeed() + " times as fast as recorded"));
        }
        transport.addNotes(notes);
    }
}
