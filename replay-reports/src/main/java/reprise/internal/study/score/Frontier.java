package reprise.internal.study.score;

import java.util.List;

/** The designs that no other beats. */
public final class Frontier {
    private Frontier() {}

    /** Whether no other design is at least as good and at least as cheap, and one of the two strictly. */
    public static boolean unbeaten(Score design, List<Score> all) {
        double score = design.ssi().mean();
        return !Double.isNaN(score + design.price())
                && all.stream()
                        .noneMatch(other -> other.ssi().mean() >= score
                                && other.price() <= design.price()
                                && (other.ssi().mean() > score || other.price() < design.price()));
    }
}
