package reprise.internal.report;

import static reprise.internal.report.table.Unit.BYTES;
import static reprise.internal.report.table.Unit.RATIO;
import static reprise.internal.report.table.Unit.SECONDS;
import static reprise.internal.report.table.Unit.SHARE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import reprise.internal.analysis.Candidates.Candidate;
import reprise.internal.analysis.Comparison;
import reprise.internal.analysis.Comparison.Entry;
import reprise.internal.analysis.Slowdown;
import reprise.internal.analysis.Spread;
import reprise.internal.analysis.TimeSplit;
import reprise.internal.analysis.Trial;
import reprise.internal.report.chart.BarChart;
import reprise.internal.report.drawing.MachineDrawing;
import reprise.internal.report.page.Block.Tile;
import reprise.internal.report.page.Page;
import reprise.internal.report.table.Unit;

/** The report of a comparison: who wins, by how much, and why. */
public final class CompareReport {
    /** The most operations that fit side by side on a page or a terminal. */
    public static final int MOST_OPERATIONS = 7;

    private static final int MOST_BARS = 30;
    private static final int MOST_NAMED = 3;

    private CompareReport() {}

    public static Report of(Comparison comparison) {
        var page = new Page("Comparison", "Where " + comparison.trace().origin().name() + " runs fastest");
        opening(page, comparison);
        causes(page, comparison);
        links(page, comparison);
        Provenance provenance = new Provenance()
                .setting("Reference", describe(comparison.reference()))
                .setting("Seeds", comparison.rules().seeds().description())
                .setting("Margin for ties", SHARE.format(comparison.rules().margin()))
                .trace(comparison.trace());
        List<String> machines = new ArrayList<>();
        for (Candidate candidate : comparison.candidates()) {
            // Candidates on one machine differ in the routing line alone, so one listing serves them all.
            if (!machines.contains(candidate.machine().name())) {
                machines.add(candidate.machine().name());
                provenance.machine(candidate.machine());
            }
        }
        comparison
                .ranking()
                .forEach(entry ->
                        provenance.placement(entry.trials().get(0).scenario().placement()));
        provenance.addTo(page, comparison.notes());
        return new Report(
                page,
                List.of(
                        CompareTables.candidates(comparison),
                        CompareTables.collectives(comparison),
                        CompareTables.runs(comparison),
                        CompareTables.busiestLinks(comparison),
                        ReplayTables.notes(comparison.notes()),
                        provenance.table()));
    }

    /** Who wins, and by how much. */
    public static String answer(Comparison comparison) {
        List<Entry> ranking = comparison.ranking();
        List<Entry> winners = comparison.winners();
        Entry best = ranking.get(0);
        String time = SECONDS.format(best.timeS().mean());
        if (ranking.size() == 1) {
            return "There is one candidate only, " + describe(best) + ". It takes " + time + ".";
        }
        Entry worst = comparison.slowest();
        if (winners.size() == ranking.size()) {
            String longest = SECONDS.format(worst.timeS().mean());
            return (ranking.size() == 2 ? "Both" : "All " + ranking.size()) + " candidates tie, at " + time
                    + (longest.equals(time) ? "" : " to " + longest) + ".";
        }
        List<String> names =
                winners.stream().map(entry -> entry.candidate().label()).toList();
        String text = winners.size() == 1
                ? "The fastest is " + names.get(0) + ", at " + time + "."
                : winners.size() + " candidates tie for fastest, from " + time + ": "
                        + String.join("; ", names.subList(0, Math.min(MOST_NAMED, names.size())))
                        + (names.size() > MOST_NAMED ? "; and " + (names.size() - MOST_NAMED) + " more." : ".");
        Entry next = ranking.get(winners.size());
        if (!next.equals(worst)) {
            text += " The next, " + next.candidate().label() + ", takes " + against(next, best) + " that.";
        }
        return text + " The slowest, " + worst.candidate().label() + ", takes " + against(worst, best)
                + " the fastest.";
    }

    /** How the slowest differs from the fastest; empty if they tie. */
    public static String explanation(Comparison comparison) {
        Entry best = comparison.ranking().get(0);
        Entry worst = comparison.slowest();
        if (worst.place() == 1) {
            return "";
        }
        TimeSplit fast = best.split();
        TimeSplit slow = worst.split();
        List<String> changes = new ArrayList<>();
        change(changes, "a rank's network time is", SECONDS, fast.networkS(), slow.networkS());
        change(changes, "its waiting is", SECONDS, fast.waitS(), slow.waitS());
        change(changes, "its computing is", SECONDS, fast.computeS(), slow.computeS());
        change(changes, "hop-bytes are", BYTES, best, worst, Trial::hopBytes);
        change(changes, "traffic leaving its node is", SHARE, best, worst, Trial::offNodeShare);
        change(changes, "traffic leaving its group is", SHARE, best, worst, Trial::offGroupShare);
        change(changes, "the busiest link needs", SECONDS, best, worst, Trial::busiestLinkS);
        return changes.isEmpty() ? "" : "The slowest against the fastest: " + String.join("; ", changes) + ".";
    }

    /** What slowdowns and ties mean here. */
    public static String rules(Comparison comparison) {
        return "Slowdowns are against the reference, " + describe(comparison.reference())
                + ". Candidates tie when their gap is within the spread over seeds, or within "
                + SHARE.format(comparison.rules().margin()) + ".";
    }

    private static void opening(Page page, Comparison comparison) {
        List<Entry> ranking = comparison.ranking();
        Entry best = ranking.get(0);
        Entry worst = comparison.slowest();
        double referenceS = comparison.reference().timeS().mean();
        var chart = new BarChart("Run time", SECONDS);
        for (Entry entry : shown(ranking)) {
            Spread timeS = entry.timeS();
            chart.spreadBar(entry.candidate().label(), timeS.min(), timeS.max(), timeS.mean());
        }
        page.answer(answer(comparison))
                .tiles(List.of(
                        new Tile(
                                "Best run time",
                                SECONDS.format(best.timeS().mean()),
                                best.candidate().label()),
                        new Tile(
                                "Slowest over fastest",
                                RATIO.format(worst.timeS().mean() / best.timeS().mean()),
                                "among " + Words.count(ranking.size(), "candidate")),
                        new Tile(
                                "Reference",
                                SECONDS.format(referenceS),
                                comparison.reference().candidate().label()),
                        new Tile(
                                "Most a network could gain",
                                RATIO.format(referenceS / comparison.idealTimeS()),
                                "over the reference: " + SECONDS.format(comparison.idealTimeS()) + " if ideal")))
                .remark(Words.caveats(comparison.notes()))
                .section("Ranking")
                .text(
                        "A candidate is a machine, a placement (where the ranks run) and a routing (how messages find their way). Its name leaves out what all have in common.")
                .figure(chart.svg(), "Shorter is better. Whiskers run from the fastest seed to the slowest.")
                .table(CompareTables.ranking(comparison))
                .remark(rules(comparison) + " A candidate that leaves nothing to chance needs one seed.");
    }

    private static void causes(Page page, Comparison comparison) {
        var chart =
                new BarChart("Time of the average rank", SECONDS, "Computing", "Waiting for other ranks", "Network");
        for (Entry entry : shown(comparison.ranking())) {
            TimeSplit split = entry.split();
            chart.bar(entry.candidate().label(), split.computeS(), split.waitS(), split.networkS());
        }
        String explanation = explanation(comparison);
        page.section("Why they differ")
                .text(explanation.isEmpty() ? "The candidates differ little." : explanation)
                .figure(chart.svg(), "Where the time went.")
                .table(CompareTables.causes(comparison))
                .remark("Hop-bytes are bytes times the links between routers that they cross. The last column is how"
                        + " long the busiest link needs for its bytes at full rate, which no run can undercut.");
        List<Slowdown> operations = comparison.reference().slowdowns();
        if (!operations.isEmpty()) {
            page.section("Slowdown of each collective")
                    .text("Network time, without the waiting for late ranks, over the same in the reference. Below 1"
                            + " is faster. The operations that take the reference longest come first"
                            + (operations.size() > MOST_OPERATIONS ? "; the rest are in collectives.csv." : "."))
                    .table(CompareTables.slowdowns(comparison, MOST_OPERATIONS));
        }
    }

    private static void links(Page page, Comparison comparison) {
        List<Entry> ranking = comparison.ranking();
        page.section("The busiest links")
                .text("Load is what a link carried, as a share of what it could have carried in that candidate's whole"
                        + " run, with the first seed.");
        for (Entry entry : ranking.size() == 1 ? ranking : List.of(ranking.get(0), comparison.slowest())) {
            Trial trial = entry.trials().get(0);
            page.part((entry.candidate().equals(ranking.get(0).candidate()) ? "Fastest: " : "Slowest: ")
                            + describe(entry))
                    .figure(
                            MachineDrawing.svg(entry.candidate().machine(), trial.loads()),
                            "Each picture has its own scale, which ends at its busiest link.")
                    .table(ReplayTables.busiestLinks(trial.busiestLinks())
                            .without("link")
                            .first(5));
        }
    }

    /** The best, if there are too many for a chart. The table beside it has them all. */
    private static List<Entry> shown(List<Entry> ranking) {
        return ranking.subList(0, Math.min(MOST_BARS, ranking.size()));
    }

    private static String describe(Entry entry) {
        return entry.trials().get(0).scenario().description();
    }

    private static String against(Entry slower, Entry faster) {
        return Words.longer(slower.timeS().mean() / faster.timeS().mean());
    }

    private static void change(
            List<String> changes, String what, Unit unit, Entry from, Entry to, ToDoubleFunction<Trial> figure) {
        change(changes, what, unit, from.mean(figure), to.mean(figure));
    }

    /** Mentions a figure if it moves by more than a twentieth. */
    private static void change(List<String> changes, String what, Unit unit, double from, double to) {
        if (Math.abs(to - from) > 0.05 * Math.max(from, to)
                && !unit.format(from).equals(unit.format(to))) {
            changes.add(what + " " + unit.format(to) + " against " + unit.format(from));
        }
    }
}
