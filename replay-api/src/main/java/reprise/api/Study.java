package reprise.api;

import java.nio.file.Path;
import reprise.internal.base.Progress;
import reprise.internal.sources.AnyTrace;
import reprise.internal.study.report.StudyTables;
import reprise.internal.study.report.Verdict;
import reprise.internal.study.score.Findings;

/** Procurement studies, as {@code reprise study} runs them. */
public final class Study {
    private Study() {}

    /**
     * Runs the replays that the folder does not hold yet, and writes the report there. On a finished study it replays
     * nothing, so this is also how to open one. Replays that failed are in the table {@code failures}, and scores that
     * depend on them are missing values.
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
}
