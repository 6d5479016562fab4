package reprise.internal.report.drawing;

import static reprise.internal.report.chart.Svg.at;
import static reprise.internal.report.chart.Svg.escaped;
import static reprise.internal.report.chart.Svg.title;

import reprise.internal.report.chart.Svg;

/** The markup of one drawing. Text goes in through {@link #text} or a tooltip, which escape it. */
final class Canvas {
    static final int WIDTH = Svg.WIDTH;
    static final String INK = Svg.INK;

    private final StringBuilder body = new StringBuilder();

    /** @param style further attributes, which must not come from a user */
    void stroke(CharSequence steps, String colour, double width, String style, String tooltip) {
        body.append("<path d=\"" + steps + "\" fill=\"none\" stroke=\"" + colour + "\" stroke-width=\"" + at(width)
                + "\"" + style + ">" + title(tooltip) + "</path>");
    }

    void circle(View.Dot dot, String fill, String tooltip) {
        body.append("<circle cx=\"" + at(dot.x()) + "\" cy=\"" + at(dot.y()) + "\" r=\"" + at(dot.radius())
                + "\" fill=\"" + fill + "\" stroke=\"" + INK + "\" stroke-width=\".6\">" + title(tooltip)
                + "</circle>");
    }

    /** Text centred on y; {@code anchor} is start, middle or end. */
    void text(double x, double y, String anchor, String text) {
        body.append("<text x=\"" + at(x) + "\" y=\"" + at(y + 4) + "\" text-anchor=\"" + anchor + "\">" + escaped(text)
                + "</text>");
    }

    String markup(String rootAttributes, double height, String description) {
        return "<svg " + rootAttributes + "viewBox=\"0 0 " + WIDTH + " " + at(height) + "\" role=\"img\" "
                + "font-size=\"12\" font-family=\"sans-serif\" fill=\"" + INK + "\"><desc>" + escaped(description)
                + "</desc><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>" + body + "</svg>";
    }

    static String point(double x, double y) {
        return at(x) + " " + at(y);
    }
}
