package reprise.internal.study.score;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import reprise.internal.analysis.Spread;
import reprise.internal.study.file.Rules;

/** Bids by place and then by merit, the best first and those with no score last. */
public record Ranking(List<Entry> entries, boolean byCost) {
    /** Bids that tie share a place. One with no score has place 0. */
    public record Entry(Score score, int place, boolean tied) {}

    public static Ranking of(List<Score> scores, Rules rules) {
        return of(scores, rules.byCost(), rules.modelError());
    }

    public static Ranking of(List<Score> scores, boolean byCost, double modelError) {
        List<Entry> entries = new ArrayList<>();
        double margin = Math.max(modelError, Score.ROUNDING);
        for (List<Score> sharing : Spread.places(bestFirst(scores, byCost), score -> merit(score, byCost), margin)) {
            int place = entries.size() + 1;
            sharing.forEach(score -> entries.add(new Entry(score, place, sharing.size() > 1)));
        }
        scores.stream().filter(score -> !score.known()).forEach(score -> entries.add(new Entry(score, 0, false)));
        return new Ranking(entries, byCost);
    }

    /** Those that have a score, by their mean merit alone. */
    static List<Score> bestFirst(List<Score> scores, boolean byCost) {
        return scores.stream()
                .filter(Score::known)
                .sorted(Comparator.comparingDouble(
                        score -> -merit(score, byCost).mean()))
                .toList();
    }

    /** What bids are ranked by. */
    public Spread merit(Score score) {
        return merit(score, byCost);
    }

    private static Spread merit(Score score, boolean byCost) {
        return byCost ? score.perCost() : score.ssi();
    }

    public List<Score> scores() {
        return entries.stream().map(Entry::score).toList();
    }

    /** Whether every bid has a score. Otherwise there is no winner, since a bid with none might be the best. */
    public boolean complete() {
        return entries.stream().allMatch(entry -> entry.place() > 0);
    }

    /** The names of those in first place, in alphabetical order. */
    public List<String> winners() {
        return entries.stream()
                .filter(entry -> entry.place() == 1 && complete())
                .map(entry -> entry.score().name())
                .sorted()
                .toList();
    }
}
