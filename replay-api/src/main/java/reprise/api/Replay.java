package reprise.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.replay.ReplayListener;
import reprise.internal.experiments.advice.Advice;
import reprise.internal.experiments.advice.Advisor;
import reprise.internal.experiments.optimise.Optimiser;
import reprise.internal.experiments.plan.Assessment;
import reprise.internal.experiments.plan.RankActivity;
import reprise.internal.experiments.plan.Recording;
import reprise.internal.experiments.plan.ReplayPlan;
import reprise.internal.experiments.plan.Siting;
import reprise.internal.experiments.plan.TrafficMatrix;
import reprise.internal.report.ReplayAnalysis;
import reprise.internal.report.ReplayReport;
import reprise.internal.report.files.ReplayStreams;

/** One trace on one machine, as {@code reprise replay} runs it and with the same defaults. Each setter gives a copy. */
public final class Replay {
    private final Trace trace;
    private final Machine machine;
    private String placement = "linear";
    private @Nullable String nodes;
    private @Nullable Machine baseline;
    private boolean uncontended = true;
    private boolean recorded;
    private @Nullable Boolean advised;
    private @Nullable Path timeline;
    private @Nullable Path messages;
    private Options options = Options.DEFAULT;

    private Replay(Trace trace, Machine machine) {
        this.trace = trace;
        this.machine = machine;
    }

    public static Replay of(Trace trace, Machine machine) {
        return new Replay(trace, machine);
    }

    /** A policy or a file. */
    public Replay placement(String policyOrFile) {
        return with(copy -> copy.placement = policyOrFile);
    }

    /** Places the job within a node list, or a file of one. */
    public Replay nodes(String listOrFile) {
        return with(copy -> copy.nodes = listOrFile);
    }

    public Replay seed(long newSeed) {
        return options(options.seed(newSeed));
    }

    /** In place of all earlier options, the seed among them. */
    public Replay options(Options how) {
        return with(copy -> copy.options = how);
    }

    /** Measures slowdown against another machine, instead of against this one uncontended. */
    public Replay baseline(Machine other) {
        return with(copy -> copy.baseline = other);
    }

    /** Makes one replay and no more, so slowdowns are missing values. */
    public Replay withoutBaseline() {
        return with(copy -> {
            copy.baseline = null;
            copy.uncontended = false;
        });
    }

    /** Has the text and the JSON set the simulated times beside the recorded ones, as the page always does. */
    public Replay besideRecording() {
        return with(copy -> copy.recorded = true);
    }

    /**
     * Whether to replay remedies for what holds the job up, which takes some thirty replays. Unless this says, it is done
     * for a folder, if the job has a baseline and at most half a million messages.
     */
    public Replay advice(boolean wanted) {
        return with(copy -> copy.advised = wanted);
    }

    /** Also writes the simulated timeline for Perfetto, as {@code .json} or {@code .json.gz}. */
    public Replay timeline(Path file) {
        return with(copy -> copy.timeline = file);
    }

    /** Also writes every simulated message, as Parquet. */
    public Replay messages(Path file) {
        return with(copy -> copy.messages = file);
    }

    /** Gives {@code summary}, {@code collectives}, {@code ranks} and the other tables of a replay's report. */
    public Results run() {
        return assess(null);
    }

    /** Also writes the report and its tables to a folder. */
    public Results run(Path folder) {
        return assess(folder);
    }

    private Results assess(@Nullable Path folder) {
        Where where = Where.parse(List.of(placement), nodes);
        List<Path> inputs = where.inputs(trace.files(), List.of(machine, baseline == null ? machine : baseline));
        ReplayPlan.Baseline against = baseline != null
                ? new ReplayPlan.Baseline.Other(baseline.model)
                : uncontended ? new ReplayPlan.Baseline.Uncontended() : new ReplayPlan.Baseline.None();
        return Session.run(options, inputs, session -> {
            session.into(folder, ReplayReport.TABLES, Advice.FILE);
            var traffic = new TrafficMatrix(trace.ranks());
            var activity = new RankActivity(trace.ranks());
            Assessment run;
            try (var streams = new ReplayStreams(session.files, timeline, messages)) {
                var siting = new Siting(where.placements().get(0), where.nodes());
                var plan =
                        new ReplayPlan(trace.events(), machine.model, siting, against, options.method(), scenario -> {
                            List<ReplayListener> listeners = new ArrayList<>(streams.open(scenario));
                            if (folder != null || !options.brief) {
                                listeners.add(traffic);
                            }
                            if (folder != null) {
                                listeners.add(activity);
                            }
                            return listeners;
                        });
                session.notes(plan.notes());
                run = session.runner().run(plan);
            }
            double recordedS = recorded || folder != null ? Recording.timeS(trace.events()) : Double.NaN;
            Optional<Advice> advice = Optional.empty();
            if (advised != null ? advised : folder != null && Advisor.isCheap(run)) {
                advice = Optional.of(Advisor.of(
                        run,
                        session.runner(),
                        options.method(Optimiser.defaultSeeds(trace.ranks())),
                        options.ties(),
                        advised != null));
            }
            return session.finish(
                    new ReplayReport(ReplayAnalysis.of(run, recordedS), advice, traffic, activity, recorded));
        });
    }

    private Replay with(Consumer<Replay> change) {
        var copy = new Replay(trace, machine);
        copy.placement = placement;
        copy.nodes = nodes;
        copy.baseline = baseline;
        copy.uncontended = uncontended;
        copy.recorded = recorded;
        copy.advised = advised;
        copy.timeline = timeline;
        copy.messages = messages;
        copy.options = options;
        change.accept(copy);
        return copy;
    }
}
