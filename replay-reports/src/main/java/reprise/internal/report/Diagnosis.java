package reprise.internal.report;

import static reprise.internal.report.table.Unit.COUNT;
import static reprise.internal.report.table.Unit.RATIO;
import static reprise.internal.report.table.Unit.SECONDS;
import static reprise.internal.report.table.Unit.SHARE;
import static reprise.internal.report.table.Unit.TEXT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.Sha256;
import reprise.internal.engine.replay.CriticalPath;
import reprise.internal.engine.replay.JobResult;
import reprise.internal.experiments.advice.Advice;
import reprise.internal.experiments.plan.Assessment;
import reprise.internal.experiments.run.Trial;
import reprise.internal.report.analysis.SiteShare;
import reprise.internal.report.files.OutputFolder;
import reprise.internal.report.table.DataTable;

/** Where a replay's time goes and what would help: its critical path, its sites and phases, and the advice. */
final class Diagnosis {
    static final String SHARES =
            "All are shares of the run. The first two are the critical path's: the computing before a call, and the call itself. The rest are the average rank's; caused is the waiting that others did for it.";

    private final Assessment run;
    private final CriticalPath path;
    private final Optional<Advice> advice;
    private final @Nullable JobResult baseline;
    private final List<SiteShare> sites;

    Diagnosis(Assessment run, Optional<Advice> advice) {
        this.run = run;
        this.advice = advice;
        path = run.result().criticalPath();
        Trial other = run.baseline();
        baseline = other == null ? null : other.job().result();
        sites = SiteShare.of(SiteShare.By.SITE, run.trace(), run.result(), baseline);
    }

    /** With its sums over ranks as the average rank's shares of the run. */
    DataTable ofRun(DataTable table) {
        return table.asShares(
                run.timeS() * run.trace().ranks(),
                "wait_s",
                "caused_wait_s",
                "network_s",
                "baseline_network_s",
                "lost_s",
                "exposed_s",
                "simulated_s",
                "recorded_s");
    }

    /** One sentence; empty for a run that takes no time. */
    String pathSentence() {
        List<String> parts = new ArrayList<>();
        if (path.computeS() > 5e-4 * run.timeS()) {
            SiteShare most = Collections.max(sites, Comparator.comparingDouble(site -> site.pathComputeS));
            parts.add(SHARE.format(path.computeS() / run.timeS()) + " computing" + onOneRank() + ", most of all before "
                    + most.name());
        }
        if (path.networkS() > 5e-4 * run.timeS()) {
            SiteShare most = Collections.max(sites, Comparator.comparingDouble(site -> site.pathNetworkS));
            parts.add(SHARE.format(path.networkS() / run.timeS()) + " communication, most of all in " + most.name());
        }
        return parts.isEmpty() ? "" : "Its critical path is " + String.join(", and ", parts) + ".";
    }

    /** A rank is named if it holds much of the path and computes clearly longer than the others, not if it just came first. */
    private String onOneRank() {
        CriticalPath.OnRank most =
                Collections.max(path.ranks(), Comparator.comparingDouble(CriticalPath.OnRank::computeS));
        boolean slow = run.result().ranks().computeS()[most.rank()]
                > 1.02 * run.trial().job().split().computeS();
        return slow && most.computeS() > path.computeS() / 3
                ? " (" + SHARE.format(most.computeS() / run.timeS()) + " on rank " + most.rank() + ")"
                : "";
    }

    /** The remedy that gains most, if any does. */
    Optional<String> adviceSentence() {
        return advice.flatMap(tried -> tried.remedies().stream().findFirst())
                .map(remedy -> remedy.what() + " would save " + SHARE.format(remedy.gain()) + " of the time.");
    }

    /** A line for each remedy, one for what gained nothing, and one for what was not tried. */
    List<String> adviceLines() {
        List<String> lines = new ArrayList<>();
        advice.ifPresent(tried -> {
            tried.remedies()
                    .forEach(remedy -> lines.add(
                            remedy.what() + " saves " + SHARE.format(remedy.gain()) + ": " + remedy.how() + "."));
            if (!tried.inVain().isEmpty()) {
                lines.add("Tried with no gain beyond chance and the model's error: " + String.join("; ", tried.inVain())
                        + ".");
            }
            if (!tried.untried().isEmpty()) {
                lines.add("Too long to try without --advise: " + String.join("; ", tried.untried()) + ".");
            }
            if (lines.isEmpty()) {
                lines.add("Nothing that Reprise has a remedy for holds as much as 2% of the critical path.");
            }
        });
        return lines;
    }

    Map<String, String> files() {
        String placement = remedies().stream().map(Advice.Remedy::placementFile).collect(Collectors.joining());
        return placement.isEmpty() ? Map.of() : Map.of(Advice.FILE, placement);
    }

    private List<Advice.Remedy> remedies() {
        return advice.map(Advice::remedies).orElse(List.of());
    }

    DataTable advice() {
        return DataTable.of("advice", remedies())
                .eachRow("a remedy that gains")
                .column("kind", "Kind", TEXT, Advice.Remedy::kind)
                .column("remedy", "Remedy", TEXT, Advice.Remedy::what)
                .column("how", "How", TEXT, Advice.Remedy::how)
                .column("time_s", "Run time", SECONDS, Advice.Remedy::timeS)
                .column("usual_time_s", "Without", SECONDS, Advice.Remedy::usualTimeS)
                .means("the run time without it")
                .column("gain", "Saves", SHARE, Advice.Remedy::gain)
                .means("the share of that which it saves")
                .column(
                        OutputFolder.FILE_HASH,
                        "SHA-256 of its file",
                        TEXT,
                        remedy -> remedy.placementFile().isEmpty() ? "" : Sha256.of(remedy.placementFile()))
                .build();
    }

    DataTable sites() {
        return withTimes(DataTable.of("sites", sites)
                .eachRow("a site's operation, those with most of the path first")
                .column("site", "Site", TEXT, site -> site.label)
                .column("operation", "Call", TEXT, site -> site.place.operation()));
    }

    DataTable phases() {
        return withTimes(DataTable.of("phases", SiteShare.of(SiteShare.By.PHASE, run.trace(), run.result(), baseline))
                .eachRow("a phase")
                .column("phase", "Phase", COUNT, phase -> phase.place.phase()));
    }

    private static DataTable withTimes(DataTable.Builder<SiteShare> table) {
        return table.column("calls", "Calls", COUNT, row -> row.calls)
                .column("path_compute_s", "Path before", SECONDS, row -> row.pathComputeS)
                .means("the critical path's computing before these calls")
                .column("path_network_s", "Path within", SECONDS, row -> row.pathNetworkS)
                .means("its time within them")
                .column("path_messages", "Path: messages", COUNT, row -> row.pathMessages)
                .column("wait_s", "Waiting", SECONDS, row -> row.waitS)
                .means("summed over ranks, as is network time")
                .column("caused_wait_s", "Caused", SECONDS, row -> row.causedWaitS)
                .means("the waiting that others did for it")
                .column("network_s", "Network", SECONDS, row -> row.networkS)
                .column("baseline_network_s", "In baseline", SECONDS, row -> row.baselineNetworkS)
                .column("slowdown", "Slowdown", RATIO, row -> row.slowdown)
                .column("longest_s", "Longest call", SECONDS, row -> row.longestS)
                .means("of one call")
                .column("longest_rank", "On rank", COUNT, row -> row.longestRank)
                .build();
    }

    /** The table of sites or of phases as people read it. */
    DataTable inShares(DataTable table) {
        DataTable shares = ofRun(table.without("path_messages", "baseline_network_s")
                .asShares(run.timeS(), "path_compute_s", "path_network_s"));
        return baseline == null ? shares.without("slowdown") : shares;
    }

    DataTable pathRanks() {
        return DataTable.of("critical_path", path.ranks())
                .eachRow("one of the 100 ranks with most of the path")
                .column("rank", "Rank", COUNT, CriticalPath.OnRank::rank)
                .column("node", "Node", TEXT, on -> run.nodeName(on.rank()))
                .column("share", "Share of the path", SHARE, on -> (on.computeS() + on.networkS()) / run.timeS())
                .column("compute_s", "Computing", SECONDS, CriticalPath.OnRank::computeS)
                .column("network_s", "Network", SECONDS, CriticalPath.OnRank::networkS)
                .column("messages", "Messages", COUNT, CriticalPath.OnRank::messages)
                .column(
                        "caused_wait_s",
                        "Waiting caused",
                        SECONDS,
                        on -> run.result().ranks().causedWaitS()[on.rank()])
                .build();
    }

    Map<String, Object> pathJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("messages", path.messages());
        json.put("compute_s", path.computeS());
        json.put("network_s", path.networkS());
        json.put("ranks", pathRanks().objects());
        return json;
    }
}
