package reprise.internal.replay;

import org.jspecify.annotations.Nullable;
import reprise.internal.base.Progress;
import reprise.internal.network.Contention;

/**
 * How to run a replay.
 *
 * @param seed for the routing's random choices
 * @param tolerance the share of its capacity by which a link's load may be off; 0 is exact
 */
public record ReplaySettings(
        long seed,
        Contention contention,
        double tolerance,
        Progress progress,
        @Nullable ReplayListener listener) {
    public static ReplaySettings exact(long seed) {
        return new ReplaySettings(seed, Contention.FULL, 0, Progress.NONE, null);
    }

    public ReplaySettings withContention(Contention other) {
        return new ReplaySettings(seed, other, tolerance, progress, listener);
    }

    public ReplaySettings withTolerance(double other) {
        return new ReplaySettings(seed, contention, other, progress, listener);
    }

    public ReplaySettings withProgress(Progress other) {
        return new ReplaySettings(seed, contention, tolerance, other, listener);
    }

    public ReplaySettings withListener(@Nullable ReplayListener other) {
        return new ReplaySettings(seed, contention, tolerance, progress, other);
    }
}
