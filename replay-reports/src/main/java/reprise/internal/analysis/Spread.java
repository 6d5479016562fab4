package reprise.internal.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** A figure over the seeds that it was replayed with. */
public record Spread(double mean, double min, double max) {
    public static <T> Spread of(Collection<T> runs, ToDoubleFunction<T> figure) {
        var statistics = runs.stream().mapToDouble(figure).summaryStatistics();
        return new Spread(statistics.getAverage(), statistics.getMin(), statistics.getMax());
    }

    /**
     * Whether the gap between the means is no more than the seeds alone moved either figure, or than {@code margin}
     * times the smaller mean, which stands for the error of the model.
     */
    public boolean ties(Spread other, double margin) {
        double doubt =
                Math.max(Math.max(reachTowards(other), other.reachTowards(this)), margin * Math.min(mean, other.mean));
        return Math.abs(mean - other.mean) <= doubt;
    }

    /**
     * The range, but no more than twice its side that faces the other. A stray seed on the far side must not make a tie
     * of two figures that never came close, least of all when more seeds bring out more strays.
     */
    private double reachTowards(Spread other) {
        return Math.min(max - min, 2 * (other.mean < mean ? mean - min : max - mean));
    }

    /**
     * Groups figures, sorted best first, into places. A place goes to the best that is left and all that tie with it:
     * one whose seeds spread widely may, though a steadier one between the two does not. Ties do not chain, or a row of
     * small steps would make the worst tie with the best.
     */
    public static <T> List<List<T>> places(List<T> bestFirst, Function<T, Spread> figure, double margin) {
        List<List<T>> places = new ArrayList<>();
        List<T> left = new ArrayList<>(bestFirst);
        while (!left.isEmpty()) {
            List<T> sharing = new ArrayList<>(List.of(left.remove(0)));
            Spread best = figure.apply(sharing.get(0));
            Predicate<T> ties = each -> figure.apply(each).ties(best, margin);
            left.stream().filter(ties).forEach(sharing::add);
            left.removeIf(ties);
            places.add(sharing);
        }
        return places;
    }
}
