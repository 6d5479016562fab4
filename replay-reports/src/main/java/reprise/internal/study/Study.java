package reprise.internal.study;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import reprise.internal.analysis.TraceSource;
import reprise.internal.base.Progress;
import reprise.internal.report.StagedFiles;
import reprise.internal.study.file.StudyFile;
import reprise.internal.study.report.StudyReport;
import reprise.internal.study.run.Outcomes;
import reprise.internal.study.run.Plan;
import reprise.internal.study.run.Runner;
import reprise.internal.study.run.Shard;
import reprise.internal.study.run.Slurm;
import reprise.internal.study.run.Store;
import reprise.internal.study.run.Task;
import reprise.internal.study.score.Findings;

/**
 * A study that has been checked in full and is ready to run. Closing it closes its traces.
 *
 * <pre>{@code
 * try (Study study = Study.open(file, traces)) {
 *     study.replay(folder, progress);
 *     study.write(study.findings(folder), folder);
 * }
 * }</pre>
 */
public final class Study implements AutoCloseable {
    private final Plan plan;

    private Study(Plan plan) {
        this.plan = plan;
    }

    /** Reads the file, loads its machines, opens its traces and places its jobs. Nothing is replayed or written. */
    public static Study open(Path file, TraceSource traces) {
        StudyFile read = StudyFile.read(file, traces);
        try {
            return new Study(Plan.of(read));
        } catch (RuntimeException failure) {
            read.close();
            throw failure;
        }
    }

    public Plan plan() {
        return plan;
    }

    /** The replays that an output folder has no result for. */
    public List<Task> missing(Path folder) {
        return missing(folder, new Shard(1, 1));
    }

    public List<Task> missing(Path folder, Shard shard) {
        return Runner.missing(shard.of(plan.tasks()), new Store(folder));
    }

    /** Runs the missing replays, and returns how many there were. */
    public int replay(Path folder, Progress progress) {
        return replay(folder, new Shard(1, 1), progress);
    }

    /** As above, for one share of the study. */
    public int replay(Path folder, Shard shard, Progress progress) {
        prepare(folder);
        List<Task> missing = missing(folder, shard);
        Runner.run(missing, new Store(folder), progress);
        return missing.size();
    }

    /** Hands the missing replays, of which there must be some, to Slurm, with a job that then writes the report. */
    public Slurm.Submission submit(Path folder, Slurm slurm, boolean strict) {
        prepare(folder);
        return slurm.submit(plan, missing(folder), folder, strict);
    }

    /** Scores what the folder's store holds now. */
    public Findings findings(Path folder) {
        return Findings.of(plan, new Outcomes(plan.tasks(), new Store(folder)));
    }

    /** Writes the page, the workbook and the tables, all or none. */
    public void write(Findings findings, Path folder) {
        List<Path> inputs = new ArrayList<>(plan.file().inputs().files());
        inputs.addAll(plan.fabricFiles());
        try (var files = new StagedFiles(inputs)) {
            StudyReport.stage(findings, files, folder);
            files.commit();
        }
    }

    /** So that a long run does not fail at its very end. */
    private void prepare(Path folder) {
        try (var files = new StagedFiles(List.of())) {
            files.folder(folder);
            files.folder(folder.resolve("store"));
            files.commit();
        }
    }

    @Override
    public void close() {
        plan.file().close();
    }
}
