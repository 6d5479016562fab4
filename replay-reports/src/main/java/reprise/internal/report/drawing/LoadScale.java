package reprise.internal.report.drawing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import reprise.internal.report.table.Unit;

/** Five equal steps up to the busiest link's load. They get darker and wider, so they read without colour too. */
record LoadScale(double most) {
    static final int IDLE = -1;
    static final int STEPS = 5;
    private static final String GREY = "#9aa5b1";
    /** From the inferno colour map. */
    private static final List<String> COLOURS = List.of("#fac127", "#f57d15", "#c73e4c", "#781c6d", "#160b39");

    static LoadScale of(double[] loads) {
        return new LoadScale(Arrays.stream(loads).filter(Double::isFinite).max().orElse(0));
    }

    int step(double load) {
        return load > 0 && most > 0 ? (int) Math.ceil(STEPS * Math.min(1, load / most)) - 1 : IDLE;
    }

    static String colour(int step) {
        return step == IDLE ? GREY : COLOURS.get(step);
    }

    static double width(int step) {
        return step == IDLE ? 0.7 : 0.8 + 0.55 * step;
    }

    /** The highest load of a step, as a percentage of three figures. */
    String bound(int step) {
        return Unit.SHARE.tick(threeFigures(most * (step + 1) / STEPS));
    }

    private static double threeFigures(double value) {
        return new BigDecimal(value).round(new MathContext(3)).doubleValue();
    }
}
