package reprise.internal.study.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import reprise.internal.analysis.Spread;
import reprise.internal.base.Note;

/** What the store holds for a plan. A figure that rests on a replay with no result is NaN, and so is all that uses it. */
public final class Outcomes {
    /** A replay with no result. */
    public record Failure(Task task, String cause) {}

    private final Map<String, Measurement> results = new HashMap<>();
    private final List<Failure> failures = new ArrayList<>();

    public Outcomes(List<Task> tasks, Store store) {
        for (Task task : tasks) {
            store.result(task)
                    .ifPresentOrElse(
                            result -> results.put(task.key(), result),
                            () -> failures.add(new Failure(
                                    task,
                                    store.failure(task).orElse("it did not run, or was stopped before its end"))));
        }
    }

    public List<Failure> failures() {
        return List.copyOf(failures);
    }

    public List<Note> notes(Task task) {
        Measurement result = results.get(task.key());
        return result == null ? List.of() : result.notes();
    }

    /** The run time of its longest job. */
    public double longestS(Task task) {
        Measurement result = results.get(task.key());
        return result == null
                ? Double.NaN
                : result.jobs().stream()
                        .mapToDouble(Measurement.JobTimes::timeS)
                        .max()
                        .orElseThrow();
    }

    /** The job's results by seed; none, unless every seed has one. */
    public List<Measurement.JobTimes> of(Plan.Repeats repeats) {
        List<Measurement.JobTimes> jobs = new ArrayList<>();
        for (Task task : repeats.bySeed()) {
            Measurement result = results.get(task.key());
            if (result == null) {
                return List.of();
            }
            jobs.add(result.jobs().get(repeats.job()));
        }
        return jobs;
    }

    /** With the seed at this index. */
    public double timeS(Plan.Repeats repeats, int index) {
        Measurement result = results.get(repeats.bySeed().get(index).key());
        return result == null ? Double.NaN : result.jobs().get(repeats.job()).timeS();
    }

    public Spread timeS(Plan.Repeats repeats) {
        return spread(repeats, Measurement.JobTimes::timeS);
    }

    public Spread spread(Plan.Repeats repeats, ToDoubleFunction<Measurement.JobTimes> figure) {
        List<Measurement.JobTimes> jobs = of(repeats);
        if (jobs.isEmpty()) {
            return new Spread(Double.NaN, Double.NaN, Double.NaN);
        }
        Spread spread = Spread.of(jobs, figure);
        // The mean of equal values can miss them in the last place.
        return spread.min() == spread.max() ? new Spread(spread.min(), spread.min(), spread.max()) : spread;
    }
}
