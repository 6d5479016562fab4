package reprise.internal.experiments.advice;

import java.util.List;

/**
 * What was tried for a job.
 *
 * @param remedies those that gain more than a tie, the largest gain first
 * @param inVain the rest, in words
 * @param untried those that would have taken too long to try unasked
 */
public record Advice(List<Remedy> remedies, List<String> inVain, List<String> untried) {
    /** The name of a placement's file, in a report's folder. */
    public static final String FILE = "advised-placement.txt";

    /**
     * One change, and what it gives on seeds that it was not chosen with.
     *
     * @param kind algorithm, placement, balance or overlap
     * @param what in words that can start a sentence
     * @param how the variables to set, the way to launch, or what to change in the code
     * @param placementFile its text; empty for the other kinds
     */
    public record Remedy(String kind, String what, String how, double timeS, double usualTimeS, String placementFile) {
        /** The share of the run time that it saves. */
        public double gain() {
            return 1 - timeS / usualTimeS;
        }
    }
}
