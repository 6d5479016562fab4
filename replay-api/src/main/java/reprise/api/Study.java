package reprise.api;

import java.nio.file.Path;
import reprise.internal.base.Progress;
import reprise.internal.sources.AnyTrace;
import reprise.internal.study.report.SavedTables;
import reprise.internal.study.report.StudyTables;
import reprise.internal.study.report.Verdict;
import reprise.internal.study.score.Findings;
import tech.tablesaw.api.Table;

/** Procurement studies, as {@code reprise study} runs them. */
public final class Study {
    private Study() {}

    /**
     * Runs the replays that the folder does not hold yet, and writes the report there. On a finished study it replays
     * nothing. Replays that failed are in the table {@code failures}, and scores that depend on them are missing values.
     */
    public static Results run(Path studyFile, Path folder) {
        return RepriseException.from(() -> {
            try (var study = reprise.internal.study.Study.open(studyFile, new AnyTrace(Progress.NONE))) {
                study.replay(folder, Progress.NONE);
                Findings findings = study.findings(folder);
                study.write(findings, folder);
                return new Results(new Verdict(findings).answer(), StudyTables.results(findings), findings.notes());
            }
        });
    }

    /** One table of a finished study, from its output folder alone: neither its traces nor its file are needed. */
    public static Table table(Path folder, String name) {
        return RepriseException.from(() -> new SavedTables(folder).read(name));
    }
}
