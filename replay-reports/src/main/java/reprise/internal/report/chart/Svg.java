package reprise.internal.report.chart;

import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.function.IntFunction;

/** The markup of one chart. All text goes in through {@link #text} or a tooltip, which escape it. */
public final class Svg {
    public static final int WIDTH = 720;
    public static final String INK = "#1c2430";
    static final String FAINT = "#d9dee5";
    /** The mean width of a character of the labels, which are not measured. */
    static final double CHARACTER = 6.4;

    /** Okabe and Ito's palette, with neighbours that also differ in grey. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#000000");

    private final StringOutput body = new StringOutput();

    static String colour(int series) {
        return COLOURS.get(series % COLOURS.size());
    }

    void rect(double x, double y, double width, double height, String fill, String tooltip) {
        body.writeContent("<rect x=\"" + at(x) + "\" y=\"" + at(y) + "\" width=\"" + at(width) + "\" height=\""
                + at(height) + "\" fill=\"" + fill + "\">");
        close("rect", tooltip);
    }

    void line(double x1, double y1, double x2, double y2, String stroke) {
        path("M" + at(x1) + " " + at(y1) + "L" + at(x2) + " " + at(y2), stroke, 1, "none");
    }

    void path(String steps, String stroke, double width, String dashes) {
        body.writeContent("<path d=\"" + steps + "\" fill=\"none\" stroke=\"" + stroke + "\" stroke-width=\""
                + at(width) + "\" stroke-dasharray=\"" + dashes + "\"/>");
    }

    void dot(double x, double y, double radius, String stroke, String fill, String tooltip) {
        body.writeContent("<circle cx=\"" + at(x) + "\" cy=\"" + at(y) + "\" r=\"" + at(radius) + "\" stroke=\""
                + stroke + "\" stroke-width=\"1.5\" fill=\"" + fill + "\">");
        close("circle", tooltip);
    }

    /** Text centred on y; {@code anchor} is start, middle or end. */
    void text(double x, double y, String anchor, String text) {
        text("x=\"" + at(x) + "\" y=\"" + at(y + 4) + "\" text-anchor=\"" + anchor + "\"", text);
    }

    /** Text that reads upwards, centred on a point. */
    void upright(double x, double y, String text) {
        text("transform=\"translate(" + at(x) + " " + at(y) + ") rotate(-90)\" text-anchor=\"middle\"", text);
    }

    /** Names the series from {@code left} on, if there are several, and returns the height that this took. */
    double legend(double left, List<String> series) {
        return legend(left, series, Svg::colour);
    }

    double legend(double left, List<String> series, IntFunction<String> colours) {
        if (series.size() < 2) {
            return 0;
        }
        double x = left;
        double y = 10;
        for (int i = 0; i < series.size(); i++) {
            String name = shortened(series.get(i), 60);
            double width = 34 + CHARACTER * name.length();
            if (x > left && x + width > WIDTH) {
                x = left;
                y += 18;
            }
            rect(x, y - 6, 12, 12, colours.apply(i), "");
            text(x + 17, y, "start", name);
            x += width;
        }
        return y + 16;
    }

    String markup(double height, String description) {
        return "<svg viewBox=\"0 0 " + WIDTH + " " + at(height) + "\" role=\"img\" font-size=\"12\" "
                + "font-family=\"sans-serif\" fill=\"" + INK + "\"><desc>" + escaped(description) + "</desc>" + body
                + "</svg>";
    }

    /** Cuts the middle out, since names that are long often differ at their ends. */
    static String shortened(String text, int most) {
        int length = text.codePointCount(0, text.length());
        if (length <= most) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, most / 2 - 1)) + "…"
                + text.substring(text.offsetByCodePoints(0, length - most / 2));
    }

    /** A position, to a tenth of a unit. */
    public static String at(double position) {
        long tenths = Math.round(10 * position);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    /** The element that gives its parent a tooltip; nothing for an empty one. */
    public static String title(String tooltip) {
        return tooltip.isEmpty() ? "" : "<title>" + escaped(tooltip) + "</title>";
    }

    /** XML has no way at all to write control characters, lone surrogates or the two non-characters. */
    public static String escaped(String text) {
        var markup = new StringOutput();
        Escape.htmlContent(text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " "), markup);
        return markup.toString();
    }

    private void text(String attributes, String text) {
        body.writeContent("<text " + attributes + ">" + escaped(text) + "</text>");
    }

    private void close(String element, String tooltip) {
        body.writeContent(title(tooltip) + "</" + element + ">");
    }
}
