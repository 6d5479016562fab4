package reprise.internal.report.chart;

import java.util.Arrays;
import java.util.List;
import reprise.internal.report.table.Unit;

/**
 * A matrix in shades of one colour, on a logarithmic scale. A cell that is zero or missing stays blank. Where cells
 * are large enough, they also hold their value.
 *
 * @param values by row, then column
 */
public record HeatMap(Side rows, Side columns, double[][] values, Unit unit) {
    private static final List<String> SHADES =
            List.of("#cfe3f3", "#a9cce8", "#80b2da", "#5596c8", "#2f78b3", "#175a96", "#083c70");
    private static final int SIDE = 384;
    private static final int MOST_WRITTEN = 6;
    private static final int MOST_LABEL = 18;

    /** The rows or the columns: what they are, and the name of each. */
    public record Side(String title, List<String> labels) {}

    public String svg() {
        var svg = new Svg();
        int rowCount = rows.labels().size();
        int columnCount = columns.labels().size();
        double width = (double) SIDE / columnCount;
        double height = Math.min(32, (double) SIDE / rowCount);
        double left = 170;
        double top = 42;
        var range = Arrays.stream(values)
                .flatMapToDouble(Arrays::stream)
                .filter(HeatMap::shown)
                .summaryStatistics();
        double span = Math.log(range.getMax() / range.getMin());
        svg.rect(left, top, SIDE, height * rowCount, "#f4f6f8", "");
        for (int r = 0; r < rowCount; r++) {
            for (int c = 0; c < columnCount; c++) {
                double value = values[r][c];
                if (shown(value)) {
                    double level = span > 0 ? Math.log(value / range.getMin()) / span : 1;
                    String shade = SHADES.get(Math.min(SHADES.size() - 1, (int) (level * SHADES.size())));
                    String name = rows.labels().get(r) + ", " + columns.labels().get(c);
                    svg.rect(
                            left + c * width, top + r * height, width, height, shade, name + ": " + unit.format(value));
                    if (columnCount <= MOST_WRITTEN && height >= 24) {
                        double x = left + (c + 0.5) * width;
                        svg.rect(x - 28, top + (r + 0.5) * height - 8, 56, 16, "#fff", "");
                        svg.text(x, top + (r + 0.5) * height, "middle", unit.format(value));
                    }
                }
            }
        }
        label(svg, left, top, width, height);
        if (range.getCount() > 0) {
            key(svg, left + SIDE + 28, top, range.getMin(), span);
        }
        return svg.markup(top + Math.max(height * rowCount, 130) + 10, rows.title() + " by " + columns.title());
    }

    private void label(Svg svg, double left, double top, double width, double height) {
        int widest = 0;
        for (int r = 0; r < rows.labels().size(); r += every(14, height)) {
            String label = Svg.shortened(rows.labels().get(r), MOST_LABEL);
            widest = Math.max(widest, label.length());
            svg.text(left - 6, top + (r + 0.5) * height, "end", label);
        }
        int longest = columns.labels().stream().mapToInt(String::length).max().orElse(0);
        int room = Math.min(longest, Math.max(8, (int) (width / Svg.CHARACTER) - 1));
        for (int c = 0; c < columns.labels().size(); c += every(Svg.CHARACTER * (room + 1), width)) {
            svg.text(
                    left + (c + 0.5) * width,
                    top - 10,
                    "middle",
                    Svg.shortened(columns.labels().get(c), room));
        }
        svg.text(left + SIDE / 2.0, 10, "middle", columns.title());
        svg.upright(
                left - 22 - Svg.CHARACTER * widest, top + height * rows.labels().size() / 2, rows.title());
    }

    /** Label every cell, or every second, fourth and so on. */
    private static int every(double needed, double cell) {
        int step = 1;
        while (step * cell < needed) {
            step *= 2;
        }
        return step;
    }

    private void key(Svg svg, double x, double top, double least, double span) {
        int steps = span > 0 ? SHADES.size() : 1;
        for (int i = 0; i < steps; i++) {
            svg.rect(x, top + 16 * i, 14, 16, SHADES.get(SHADES.size() - 1 - i), "");
        }
        svg.text(x + 20, top + 8, "start", unit.format(least * Math.exp(span)));
        if (span > 0) {
            svg.text(x + 20, top + 8 * steps, "start", unit.format(least * Math.exp(span / 2)));
            svg.text(x + 20, top + 16 * steps - 8, "start", unit.format(least));
        }
    }

    private static boolean shown(double value) {
        return value > 0 && Double.isFinite(value);
    }
}
