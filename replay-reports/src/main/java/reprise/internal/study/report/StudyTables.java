package reprise.internal.study.report;

import static reprise.internal.report.table.Unit.COUNT;
import static reprise.internal.report.table.Unit.FLAG;
import static reprise.internal.report.table.Unit.SECONDS;
import static reprise.internal.report.table.Unit.TEXT;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reprise.internal.base.Note;
import reprise.internal.report.table.DataTable;
import reprise.internal.study.file.Ladder;
import reprise.internal.study.run.Outcomes;
import reprise.internal.study.run.Task;
import reprise.internal.study.score.Findings;

/** Every table of a study. All are always there, some perhaps empty. */
public final class StudyTables {
    private StudyTables() {}

    /** The findings, as JSON holds them. */
    public static List<DataTable> results(Findings findings) {
        return List.of(
                ScoreTables.scores(findings),
                ScoreTables.applications(findings),
                ScoreTables.efficiencies(findings),
                ScoreTables.collectives(findings),
                ScoreTables.weights(findings),
                ScoreTables.prices(findings),
                ScoreTables.costs(findings),
                WhatIfTables.conditions(findings),
                WhatIfTables.slowdowns(findings),
                WhatIfTables.mixes(findings),
                WhatIfTables.sweeps(findings.sweeps()),
                WhatIfTables.sweepTimes(findings),
                WhatIfTables.tolerances(findings, Ladder.Resource.LATENCY),
                WhatIfTables.tolerances(findings, Ladder.Resource.BANDWIDTH),
                failures(findings));
    }

    static DataTable failures(Findings findings) {
        return DataTable.of("failures", findings.outcomes().failures())
                .column("purpose", "For", TEXT, row -> row.task().label().purpose())
                .column("bid", "Machine", TEXT, row -> row.task().label().bid())
                .column(
                        "application",
                        "Application",
                        TEXT,
                        row -> row.task().label().application())
                .column("seed", "Seed", COUNT, row -> row.task().label().seed())
                .column("cause", "Cause", TEXT, Outcomes.Failure::cause)
                .build();
    }

    /** What a dry run shows. */
    public static DataTable planned(List<Task> tasks, List<Task> missing) {
        Set<String> keys = new HashSet<>();
        missing.forEach(task -> keys.add(task.key()));
        return labels(tasks)
                .column("events", "Events", COUNT, Task::events)
                .column("stored", "Stored", FLAG, task -> !keys.contains(task.key()))
                .column("key", "Key", TEXT, Task::key)
                .build();
    }

    static DataTable replays(Findings findings) {
        return labels(findings.plan().tasks())
                .column("time_s", "Time", SECONDS, task -> findings.outcomes().longestS(task))
                .column("key", "Key", TEXT, Task::key)
                .build();
    }

    static DataTable notes(Findings findings) {
        return DataTable.of("notes", findings.notes())
                .column("kind", "Kind", TEXT, note -> note.kind().label())
                .column("text", "Text", TEXT, Note::text)
                .column("count", "Count", COUNT, Note::count)
                .build();
    }

    private static DataTable.Builder<Task> labels(List<Task> tasks) {
        return DataTable.of("replays", tasks)
                .column("purpose", "For", TEXT, task -> task.label().purpose())
                .column("bid", "Machine", TEXT, task -> task.label().bid())
                .column("application", "Application", TEXT, task -> task.label().application())
                .column("seed", "Seed", COUNT, task -> task.label().seed());
    }
}
