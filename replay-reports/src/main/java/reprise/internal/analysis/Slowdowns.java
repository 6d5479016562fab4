package reprise.internal.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import reprise.internal.replay.CollectiveTimes;
import reprise.internal.replay.JobResult;
import tech.tablesaw.aggregate.AggregateFunctions;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.Row;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * Sets the collectives of two replays of one trace side by side, with those that lost most seconds first.
 *
 * <p>Time in a collective is waiting, which an ideal network would leave as it is, plus network time. Slowdown is the
 * sum of network time over the same sum in the baseline: a ratio of sums, so that many tiny calls cannot outvote a few
 * large ones, and free of waiting, which would pull every ratio towards 1.
 */
public final class Slowdowns {
    private static final String KEY = "key";
    private static final String CALLS = "Sum [calls]";
    private static final String WAIT = "Sum [wait]";
    private static final String NETWORK = "Sum [network]";
    private static final String BASELINE = "baseline";
    private static final String LOST = "lost";
    private static final String SLOWDOWN = "slowdown";

    private Slowdowns() {}

    /** Each side is one or more runs, such as one for each seed, and counts with its mean. */
    public static List<Slowdown> byOperation(List<JobResult> runs, List<JobResult> baselineRuns) {
        List<Slowdown> rows = new ArrayList<>();
        if (!runs.get(0).collectives().isEmpty()) {
            for (Row row : paired(runs, baselineRuns, group -> group.operation().label())) {
                rows.add(new Slowdown(
                        row.getString(KEY),
                        Math.round(row.getDouble(CALLS)),
                        row.getDouble(WAIT),
                        row.getDouble(NETWORK),
                        row.getDouble(BASELINE),
                        row.getDouble(SLOWDOWN)));
            }
        }
        return rows;
    }

    /** By operation, communicator size and size class. */
    public static List<GroupSlowdown> byGroup(JobResult run, JobResult baseline) {
        List<GroupSlowdown> rows = new ArrayList<>();
        if (!run.collectives().isEmpty()) {
            var ours = new HashMap<String, CollectiveTimes>();
            var theirs = new HashMap<String, List<String>>();
            run.collectives().forEach(times -> ours.put(times.group().toString(), times));
            baseline.collectives().forEach(times -> theirs.put(times.group().toString(), times.algorithms()));
            for (Row row : paired(List.of(run), List.of(baseline), CollectiveTimes.Group::toString)) {
                rows.add(new GroupSlowdown(
                        Objects.requireNonNull(ours.get(row.getString(KEY))),
                        theirs.getOrDefault(row.getString(KEY), List.of()),
                        row.getDouble(BASELINE),
                        row.getDouble(SLOWDOWN)));
            }
        }
        return rows;
    }

    private static Table paired(
            List<JobResult> runs, List<JobResult> baselineRuns, Function<CollectiveTimes.Group, String> key) {
        Table baseline = means(baselineRuns, key).selectColumns(KEY, NETWORK);
        baseline.column(NETWORK).setName(BASELINE);
        Table pairs = means(runs, key).joinOn(KEY).leftOuter(baseline);
        DoubleColumn networkS = pairs.doubleColumn(NETWORK);
        DoubleColumn baselineS = pairs.doubleColumn(BASELINE);
        DoubleColumn slowdown = networkS.divide(baselineS).setName(SLOWDOWN);
        // Network time is a difference of clock readings, so a baseline that spent none may show their rounding.
        double roundingS =
                4 * Math.ulp(baselineRuns.get(0).startS() + baselineRuns.get(0).timeS());
        slowdown.set(baselineS.divide(pairs.doubleColumn(CALLS)).isLessThanOrEqualTo(roundingS), Double.NaN);
        return pairs.addColumns(slowdown, networkS.subtract(baselineS).setName(LOST))
                .sortOn("-" + LOST, KEY);
    }

    /** Sums over the groups that share a key, averaged over the runs. */
    private static Table means(List<JobResult> runs, Function<CollectiveTimes.Group, String> key) {
        StringColumn keys = StringColumn.create(KEY);
        DoubleColumn calls = DoubleColumn.create("calls");
        DoubleColumn waitS = DoubleColumn.create("wait");
        DoubleColumn networkS = DoubleColumn.create("network");
        for (JobResult run : runs) {
            for (CollectiveTimes times : run.collectives()) {
                keys.append(key.apply(times.group()));
                calls.append((double) times.calls() / runs.size());
                waitS.append(times.waitS() / runs.size());
                networkS.append(times.networkS() / runs.size());
            }
        }
        return Table.create("collectives", keys, calls, waitS, networkS)
                .summarize(List.of("calls", "wait", "network"), AggregateFunctions.sum)
                .by(KEY);
    }
}
