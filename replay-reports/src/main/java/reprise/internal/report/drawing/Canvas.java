package reprise.internal.report.drawing;

import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;

/** The markup of one drawing. Text goes in through {@link #text} or a tooltip, which escape it. */
final class Canvas {
    static final int WIDTH = 720;
    static final String INK = "#1c2430";

    private final StringBuilder body = new StringBuilder();

    /** @param style further attributes, which must not come from a user */
    void stroke(CharSequence steps, String colour, double width, String style, String tooltip) {
        body.append("<path d=\"" + steps + "\" fill=\"none\" stroke=\"" + colour + "\" stroke-width=\"" + tenths(width)
                + "\"" + style + ">" + title(tooltip) + "</path>");
    }

    void circle(View.Dot dot, String fill, String tooltip) {
        body.append("<circle cx=\"" + tenths(dot.x()) + "\" cy=\"" + tenths(dot.y()) + "\" r=\"" + tenths(dot.radius())
                + "\" fill=\"" + fill + "\" stroke=\"" + INK + "\" stroke-width=\".6\">" + title(tooltip)
                + "</circle>");
    }

    /** Text centred on y; {@code anchor} is start, middle or end. */
    void text(double x, double y, String anchor, String text) {
        body.append("<text x=\"" + tenths(x) + "\" y=\"" + tenths(y + 4) + "\" text-anchor=\"" + anchor + "\">"
                + escaped(text) + "</text>");
    }

    String markup(String rootAttributes, double height, String description) {
        return "<svg " + rootAttributes + "viewBox=\"0 0 " + WIDTH + " " + tenths(height) + "\" role=\"img\" "
                + "font-size=\"12\" font-family=\"sans-serif\" fill=\"" + INK + "\"><desc>" + escaped(description)
                + "</desc><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>" + body + "</svg>";
    }

    static String point(double x, double y) {
        return tenths(x) + " " + tenths(y);
    }

    private static double tenths(double position) {
        return Math.round(10 * position) / 10.0;
    }

    private static String title(String tooltip) {
        return tooltip.isEmpty() ? "" : "<title>" + escaped(tooltip) + "</title>";
    }

    /** XML has no way at all to write control characters, lone surrogates or the two non-characters. */
    private static String escaped(String text) {
        var markup = new StringOutput();
        Escape.htmlContent(text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " "), markup);
        return markup.toString();
    }
}
