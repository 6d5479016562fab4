package reprise.internal.report.chart;

import java.util.List;
import reprise.internal.engine.replay.CriticalPath;
import reprise.internal.experiments.plan.RankActivity;
import reprise.internal.report.table.Unit;

/** Ranks down the side and time across, with the critical path drawn over what they do. */
public record TimelineChart(RankActivity activity, CriticalPath path, double timeS) {
    private static final double LEFT = 84;
    private static final double PLOT_HEIGHT = 240;
    private static final String PATH = "#ffffff";

    private static final String COMPUTING = "#0072b2";
    private static final String WAITING = "#e69f00";
    private static final String NETWORK = "#009e73";
    private static final String FINISHED = "#8a94a3";

    /** Where in a row's height waiting, the network and computing end, to the nearest fifth. The rest has finished. */
    private record Cell(double waiting, double network, double computing) {}

    public String svg() {
        var svg = new Svg();
        double top = svg.legend(
                        LEFT,
                        List.of("Computing", "Waiting for other ranks", "Network", "Finished"),
                        List.of(COMPUTING, WAITING, NETWORK, FINISHED)::get)
                + 4;
        double row = Math.min(24, PLOT_HEIGHT / activity.blocks());
        double bottom = top + row * activity.blocks();
        Scale across = Scale.linear(0, timeS, LEFT, Svg.WIDTH - 32);
        int spans = (int) Math.min(RankActivity.SPANS, Math.ceil(timeS / activity.spanS()));
        for (int block = 0; block < activity.blocks(); block++) {
            double y = top + row * block;
            // A little overlap, or a browser leaves hairlines between the cells.
            svg.rect(LEFT, y, across.position(timeS) - LEFT, row + 0.4, COMPUTING, "");
            for (int span = 1, from = 0; span <= spans; span++) {
                Cell cell = cell(block, from);
                if (span == spans || !cell(block, span).equals(cell)) {
                    double x = across.position(from * activity.spanS());
                    double width = across.position(Math.min(timeS, span * activity.spanS())) - x + 0.4;
                    if (cell.waiting() > 0) {
                        svg.rect(x, y, width, row * cell.waiting(), WAITING, "");
                    }
                    if (cell.network() > cell.waiting()) {
                        svg.rect(
                                x,
                                y + row * cell.waiting(),
                                width,
                                row * (cell.network() - cell.waiting()) + 0.4,
                                NETWORK,
                                "");
                    }
                    if (cell.computing() < 1) {
                        svg.rect(
                                x, y + row * cell.computing(), width, row * (1 - cell.computing()) + 0.4, FINISHED, "");
                    }
                    from = span;
                }
            }
            if (block % ((activity.blocks() + 7) / 8) == 0) {
                svg.text(
                        LEFT - 6,
                        top + row * (block + 0.5),
                        "end",
                        Unit.COUNT.format((double) block * activity.ranksPerBlock()));
            }
        }
        var steps = new StringBuilder();
        for (CriticalPath.Waypoint waypoint : path.course()) {
            String y = Svg.at(top + row * (waypoint.rank() + 0.5) / activity.ranksPerBlock());
            steps.append(steps.isEmpty() ? "M" + Svg.at(LEFT) + " " : "V")
                    .append(y)
                    .append('H')
                    .append(Svg.at(across.position(waypoint.endS())));
        }
        svg.path(steps.toString(), PATH, path.course().size() > 60 ? 0.7 : 2, "none");
        across.ticks().forEach(tick -> svg.text(across.position(tick), bottom + 12, "middle", Unit.SECONDS.tick(tick)));
        svg.upright(14, (top + bottom) / 2, "Rank");
        return svg.markup(bottom + 26, "What the ranks do over time, and the critical path");
    }

    private Cell cell(int block, int span) {
        double covered = Math.min(1, timeS / activity.spanS() - span);
        double wait = activity.waitShare(block, span) / covered;
        return new Cell(
                fifths(wait),
                fifths(wait + activity.networkShare(block, span) / covered),
                fifths(activity.runningShare(block, span) / covered));
    }

    private static double fifths(double share) {
        return Math.min(1, Math.rint(5 * share) / 5);
    }
}
