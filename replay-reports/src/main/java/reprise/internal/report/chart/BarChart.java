package reprise.internal.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import reprise.internal.report.table.Unit;

/** Horizontal bars from zero, each plain or stacked, with its value in words and a whisker for its spread. */
public final class BarChart {
    private static final int MOST_LABEL = 44;
    private static final int ROW = 24;

    private record Bar(String label, double[] parts, double low, double high) {
        double total() {
            return Arrays.stream(parts).sum();
        }

        /** How far it reaches; nowhere, if its value is missing. */
        double end() {
            return Double.isFinite(total()) ? (high > total() ? high : total()) : 0;
        }
    }

    private final String axis;
    private final Unit unit;
    private final List<String> series;
    private final List<Bar> bars = new ArrayList<>();
    private double mark = Double.NaN;

    /** The {@code series} name the parts of stacked bars. */
    public BarChart(String axis, Unit unit, String... series) {
        this.axis = axis;
        this.unit = unit;
        this.series = List.of(series);
    }

    public BarChart bar(String label, double... parts) {
        return spreadBar(label, Double.NaN, Double.NaN, parts);
    }

    public BarChart spreadBar(String label, double low, double high, double... parts) {
        bars.add(new Bar(Svg.shortened(label, MOST_LABEL), parts, low, high));
        return this;
    }

    /** Draws a dashed line at a value, such as 1 for ratios. */
    public BarChart mark(double value) {
        mark = value;
        return this;
    }

    public String svg() {
        var svg = new Svg();
        int longest = bars.stream().mapToInt(bar -> bar.label().length()).max().orElse(0);
        double left = 20 + Svg.CHARACTER * longest;
        double top = svg.legend(left, series) + 4;
        double bottom = top + ROW * bars.size();
        double most = bars.stream().mapToDouble(Bar::end).max().orElse(0);
        Scale scale = Scale.linear(0, mark > most ? mark : most, left, Svg.WIDTH - 64);
        for (double tick : scale.ticks()) {
            svg.line(scale.position(tick), top, scale.position(tick), bottom, Svg.FAINT);
            svg.text(scale.position(tick), bottom + 10, "middle", unit.tick(tick));
        }
        for (int i = 0; i < bars.size(); i++) {
            draw(svg, bars.get(i), scale, top + ROW * (i + 0.5));
        }
        if (Double.isFinite(mark)) {
            svg.path("M" + Svg.at(scale.position(mark)) + " " + Svg.at(top) + "V" + Svg.at(bottom), Svg.INK, 1, "4 3");
        }
        svg.text((scale.from() + scale.to()) / 2, bottom + 28, "middle", axis);
        return svg.markup(bottom + 38, axis);
    }

    private void draw(Svg svg, Bar bar, Scale scale, double y) {
        svg.text(scale.from() - 8, y, "end", bar.label());
        svg.text(scale.position(bar.end()) + 6, y, "start", unit.format(bar.total()));
        if (!Double.isFinite(bar.total())) {
            return;
        }
        double sum = 0;
        for (int part = 0; part < bar.parts().length; part++) {
            double value = Math.max(0, bar.parts()[part]);
            String name = part < series.size() ? series.get(part) : bar.label();
            double width = scale.position(sum + value) - scale.position(sum);
            svg.rect(scale.position(sum), y - 8, width, 16, Svg.colour(part), name + ": " + unit.format(value));
            sum += value;
        }
        if (bar.high() > bar.low()) {
            String low = "M" + Svg.at(scale.position(bar.low())) + " " + Svg.at(y - 5);
            svg.path(low + "v10v-5H" + Svg.at(scale.position(bar.high())) + "v-5v10", Svg.INK, 1.5, "none");
        }
    }
}
