package reprise.internal.report.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import reprise.internal.report.table.Unit;

/** Lines and scattered points on two axes. A point that its axes cannot show, such as NaN, leaves a gap. */
public final class XyChart {
    private static final int PLOT_HEIGHT = 200;
    private static final int LEFT = 84;
    private static final int MOST_DOTS_ON_A_LINE = 24;
    /** So that lines differ without colour too. */
    private static final List<String> DASHES = List.of("none", "7 3", "2 3", "9 3 2 3");

    /** A linear axis always takes in zero. */
    public record Axis(String title, Unit unit, boolean logarithmic) {
        public Axis(String title, Unit unit) {
            this(title, unit, false);
        }

        boolean shows(double value) {
            return Double.isFinite(value) && (value > 0 || !logarithmic);
        }
    }

    /** Its label, unless empty, stands beside it. */
    public record Point(double x, double y, String label) {
        public Point(double x, double y) {
            this(x, y, "");
        }
    }

    private record Series(String name, List<Point> points, boolean joined) {}

    private final Axis x;
    private final Axis y;
    private final List<Series> series = new ArrayList<>();

    public XyChart(Axis x, Axis y) {
        this.x = x;
        this.y = y;
    }

    public XyChart line(String name, List<Point> points) {
        series.add(new Series(name, points, true));
        return this;
    }

    /** The first series has filled dots, the second hollow ones, and so on by turns. */
    public XyChart scatter(String name, List<Point> points) {
        series.add(new Series(name, points, false));
        return this;
    }

    public String svg() {
        var svg = new Svg();
        double top = svg.legend(LEFT, series.stream().map(Series::name).toList()) + 12;
        double bottom = top + PLOT_HEIGHT;
        Scale across = scale(x, Point::x, LEFT, Svg.WIDTH - 32);
        Scale up = scale(y, Point::y, bottom, top);
        for (double tick : across.ticks()) {
            svg.line(across.position(tick), top, across.position(tick), bottom, Svg.FAINT);
            svg.text(across.position(tick), bottom + 12, "middle", x.unit().tick(tick));
        }
        for (double tick : up.ticks()) {
            svg.line(LEFT, up.position(tick), across.to(), up.position(tick), Svg.FAINT);
            svg.text(LEFT - 6, up.position(tick), "end", y.unit().tick(tick));
        }
        svg.text((LEFT + across.to()) / 2, bottom + 30, "middle", x.title());
        svg.upright(14, (top + bottom) / 2, y.title());
        for (int i = 0; i < series.size(); i++) {
            draw(svg, i, across, up);
        }
        return svg.markup(bottom + 40, y.title() + " against " + x.title());
    }

    private void draw(Svg svg, int index, Scale across, Scale up) {
        Series drawn = series.get(index);
        String colour = Svg.colour(index);
        List<Point> points = drawn.points();
        var steps = new StringBuilder();
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);
            if (!shows(point)) {
                continue;
            }
            double px = across.position(point.x());
            double py = up.position(point.y());
            boolean follows = i > 0 && shows(points.get(i - 1));
            boolean alone = !follows && (i + 1 == points.size() || !shows(points.get(i + 1)));
            steps.append(follows ? "L" : "M").append(Svg.at(px)).append(' ').append(Svg.at(py));
            if (!drawn.joined() || alone || points.size() <= MOST_DOTS_ON_A_LINE) {
                String where = x.unit().format(point.x()) + ", " + y.unit().format(point.y());
                svg.dot(px, py, drawn.joined() ? 2 : 4, colour, index % 2 == 0 ? colour : "#fff", where);
            }
            if (!point.label().isEmpty()) {
                boolean right = px < 0.7 * Svg.WIDTH;
                svg.text(px + (right ? 8 : -8), py - 6, right ? "start" : "end", Svg.shortened(point.label(), 32));
            }
        }
        if (drawn.joined() && !steps.isEmpty()) {
            svg.path(steps.toString(), colour, 2, DASHES.get(index % DASHES.size()));
        }
    }

    private boolean shows(Point point) {
        return x.shows(point.x()) && y.shows(point.y());
    }

    private Scale scale(Axis axis, ToDoubleFunction<Point> coordinate, double from, double to) {
        var values = series.stream()
                .flatMap(each -> each.points().stream())
                .filter(this::shows)
                .mapToDouble(coordinate)
                .summaryStatistics();
        if (values.getCount() == 0) {
            return Scale.linear(0, 1, from, to);
        }
        return axis.logarithmic()
                ? Scale.logarithmic(values.getMin(), values.getMax(), from, to)
                : Scale.linear(values.getMin(), values.getMax(), from, to);
    }
}
