package reprise.internal.study.file;

import reprise.internal.settings.Setting;
import reprise.internal.trace.Trace;

/**
 * One of the programs that bids are scored on.
 *
 * @param trace what the bids run
 * @param referenceTrace what the reference runs: the same, or a problem that is {@code capability} times smaller
 * @param computeSpeed scales its recorded computing on every machine
 */
public record Application(
        String name,
        double weight,
        Trace trace,
        Trace referenceTrace,
        double capability,
        double computeSpeed,
        Setting source) {

    public boolean sameProblem() {
        return trace.equals(referenceTrace);
    }
}
