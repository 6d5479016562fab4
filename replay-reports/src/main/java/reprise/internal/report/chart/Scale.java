package reprise.internal.report.chart;

import java.util.ArrayList;
import java.util.List;

/** Maps values from {@code low} to {@code high} onto positions from {@code from} to {@code to}, with round ticks. */
record Scale(double low, double high, double step, boolean logarithmic, double from, double to) {
    private static final int TICKS = 6;

    /** Always takes in zero, so that lengths can be compared. */
    static Scale linear(double least, double most, double from, double to) {
        double low = Math.min(0, least);
        double high = Math.max(0, most) > low ? Math.max(0, most) : 1;
        double rough = (high - low) / TICKS;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
        return new Scale(
                Math.floor(low / step + 1e-9) * step, Math.ceil(high / step - 1e-9) * step, step, false, from, to);
    }

    /** For positive values. Its ends and step are powers of ten, held as exponents. */
    static Scale logarithmic(double least, double most, double from, double to) {
        double low = Math.floor(Math.log10(least));
        double decades = Math.max(1, Math.ceil(Math.log10(most)) - low);
        double step = Math.ceil(decades / TICKS);
        return new Scale(low, low + Math.ceil(decades / step) * step, step, true, from, to);
    }

    double position(double value) {
        return from + (to - from) * ((logarithmic ? Math.log10(value) : value) - low) / (high - low);
    }

    List<Double> ticks() {
        List<Double> ticks = new ArrayList<>();
        for (int i = 0; i <= Math.round((high - low) / step); i++) {
            double tick = low + i * step;
            ticks.add(logarithmic ? Math.pow(10, tick) : Math.abs(tick) < step / 2 ? 0 : tick);
        }
        return ticks;
    }
}
