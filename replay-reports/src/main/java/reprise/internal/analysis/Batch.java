package reprise.internal.analysis;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import reprise.internal.base.Parallel;
import reprise.internal.base.Progress;

/** Runs replays on all cores, under one progress bar that counts the events of them all. */
public final class Batch {
    private Batch() {}

    /** The results, in order. Each replay is to report to the progress that it is given. */
    public static <T, R> List<R> run(
            List<T> replays, ToLongFunction<T> events, Progress progress, BiFunction<T, Progress, R> replay) {
        long total = replays.stream().mapToLong(events).sum();
        try (Progress.Task all = progress.start(replays.size() + " replays", total)) {
            Progress part = (name, steps) -> new Progress.Task() {
                @Override
                public void advance(long done) {
                    all.advance(done);
                }

                @Override
                public void close() {}
            };
            return Parallel.map(replays.size(), index -> replay.apply(replays.get(index), part));
        }
    }
}
