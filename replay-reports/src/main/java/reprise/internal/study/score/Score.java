package reprise.internal.study.score;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import reprise.internal.analysis.Spread;
import reprise.internal.study.file.Application;
import reprise.internal.study.file.Bid;
import reprise.internal.study.file.StudyFile;
import reprise.internal.study.run.Outcomes;
import reprise.internal.study.run.Plan;

/**
 * One machine against the reference.
 *
 * @param ssi from the mean run times, with the least and the most that any one seed gives. The reference counts with
 *     its mean throughout: it is the same for all bids, so its own spread says nothing about which is better
 * @param price NaN if it has none
 */
public record Score(Plan.Suite suite, List<Term> terms, Spread ssi, double price) {
    /** Figures that differ by less than this share are equal: the rest is the rounding of long sums of times. */
    public static final double ROUNDING = 1e-9;

    /** One application's part. Its utilisation is 1 if the study leaves that out. */
    public record Term(Application application, int nodes, Spread timeS, double referenceTimeS, double utilisation) {
        public double speedUp() {
            return referenceTimeS / timeS.mean();
        }

        public double value() {
            return valueAt(timeS.mean());
        }

        private double valueAt(double oneTimeS) {
            return application.capability() * utilisation * (referenceTimeS / oneTimeS);
        }
    }

    public static Score of(Plan plan, Outcomes outcomes, Plan.Suite suite, double price) {
        StudyFile file = plan.file();
        Plan.Suite reference = plan.reference().real();
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < file.applications().size(); i++) {
            Plan.Repeats own = suite.byApplication().get(i);
            Plan.Repeats theirs = reference.byApplication().get(i);
            double utilisation = file.rules().utilisation()
                    ? Ssi.utilisation(own.nodes(), suite.workingNodes(), theirs.nodes(), reference.workingNodes())
                    : 1;
            terms.add(new Term(
                    file.applications().get(i),
                    own.nodes(),
                    outcomes.timeS(own),
                    outcomes.timeS(theirs).mean(),
                    utilisation));
        }
        Spread bySeed = Spread.of(
                IntStream.range(0, suite.seeds()).boxed().toList(),
                seed -> mean(
                        terms,
                        i -> terms.get(i)
                                .valueAt(outcomes.timeS(suite.byApplication().get(i), seed))));
        double ssi = mean(terms, i -> terms.get(i).value());
        // Applications that peak with different seeds can put the score of the means outside the seeds' own.
        return new Score(
                suite, terms, new Spread(ssi, Math.min(ssi, bySeed.min()), Math.max(ssi, bySeed.max())), price);
    }

    public Bid bid() {
        return suite.bid();
    }

    public String name() {
        return suite.bid().name();
    }

    /** False if a replay that it needs has no result. */
    public boolean known() {
        return !Double.isNaN(ssi.mean());
    }

    public Spread perCost() {
        return new Spread(ssi.mean() / price, ssi.min() / price, ssi.max() / price);
    }

    /** In operations a second; NaN unless the study counts each application's. */
    public double ssp() {
        return Ssp.of(
                terms.stream()
                        .mapToDouble(term -> Ssp.ratePerNode(
                                term.application().operations(), term.timeS().mean(), term.nodes()))
                        .toArray(),
                suite.workingNodes());
    }

    /** The weighted geometric mean of one factor. Those of the three factors multiply to the score. */
    public double mean(ToDoubleFunction<Term> factor) {
        return mean(terms, i -> factor.applyAsDouble(terms.get(i)));
    }

    private static double mean(List<Term> terms, IntToDoubleFunction value) {
        return Ssi.of(
                IntStream.range(0, terms.size()).mapToDouble(value).toArray(),
                terms.stream().mapToDouble(term -> term.application().weight()).toArray());
    }
}
