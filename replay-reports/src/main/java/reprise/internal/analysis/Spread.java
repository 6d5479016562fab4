package reprise.internal.analysis;

import java.util.Collection;
import java.util.List;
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
     * The places, from 1, of figures sorted best first. One that ties with the first holder of the place before it
     * shares that place; ties do not chain, or a row of small steps would make the worst tie with the best.
     */
    public static int[] places(List<Spread> bestFirst, double margin) {
        int[] places = new int[bestFirst.size()];
        int leader = 0;
        for (int i = 0; i < places.length; i++) {
            if (!bestFirst.get(i).ties(bestFirst.get(leader), margin)) {
                leader = i;
            }
            places[i] = leader + 1;
        }
        return places;
    }
}
