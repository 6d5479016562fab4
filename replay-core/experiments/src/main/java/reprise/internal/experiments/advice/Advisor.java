package reprise.internal.experiments.advice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import reprise.internal.base.Note;
import reprise.internal.engine.replay.CollectiveMessages;
import reprise.internal.engine.replay.Job;
import reprise.internal.engine.replay.SiteTimes;
import reprise.internal.experiments.optimise.Optimised;
import reprise.internal.experiments.optimise.Optimiser;
import reprise.internal.experiments.plan.Assessment;
import reprise.internal.experiments.rank.Rematch;
import reprise.internal.experiments.rank.Ties;
import reprise.internal.experiments.run.Method;
import reprise.internal.experiments.run.Runner;
import reprise.internal.experiments.run.Scenario;
import reprise.internal.experiments.run.Task;
import reprise.internal.experiments.run.Tasks;
import reprise.internal.experiments.run.Trial;
import reprise.internal.machine.Machine;
import reprise.internal.machine.placement.JobNodes;
import reprise.internal.machine.placement.NodePool;
import reprise.internal.machine.placement.RankFile;
import reprise.internal.machine.placement.RankFiles;
import reprise.internal.trace.Trace;

/** Looks for what holds a job's critical path up, and replays a remedy for each of the largest findings. */
public final class Advisor {
    /** Trying remedies takes some thirty replays, so a job with more messages gets them only on request. */
    private static final long MOST_MESSAGES_UNASKED = 500_000;

    /** Nor is an algorithm tried unasked that would make more. A ring's grow with the square of the ranks. */
    private static final long MOST_ALGORITHM_MESSAGES_UNASKED = 4 * MOST_MESSAGES_UNASKED;

    /** A smaller share of the run is not worth a remedy. */
    private static final double LEAST_SHARE = 0.02;

    private static final int MOST_OPERATIONS = 2;

    private final Assessment run;
    private final Runner runner;
    private final Method method;
    private final Ties ties;
    private final List<Advice.Remedy> remedies = new ArrayList<>();
    private final List<String> inVain = new ArrayList<>();
    private final List<String> untried = new ArrayList<>();

    private Advisor(Assessment run, Runner runner, Method method, Ties ties) {
        this.run = run;
        this.runner = runner;
        // Under another model than the run's, the gap between the models would pass for a gain.
        this.method = new Method(method.seeds(), run.trial().scenario().model(), method.tolerance());
        this.ties = ties;
    }

    /** Whether remedies may be tried without being asked for. */
    public static boolean isCheap(Assessment run) {
        return run.baseline() != null
                && run.result().p2pMessages() + run.result().collectiveMessages() <= MOST_MESSAGES_UNASKED;
    }

    /** @param asked whether the user wants advice, however long it takes */
    public static Advice of(Assessment run, Runner runner, Method method, Ties ties, boolean asked) {
        var advisor = new Advisor(run, runner, method, ties);
        advisor.algorithms(asked);
        advisor.placement();
        // On a crowded recording the computing is mostly waiting for a core.
        if (run.notes().stream().noneMatch(note -> note.code().equals(Note.CROWDED_RECORDING))) {
            advisor.balance();
            advisor.overlap();
        }
        advisor.remedies.sort(Comparator.comparingDouble(remedy -> -remedy.gain()));
        return new Advice(advisor.remedies, advisor.inVain, advisor.untried);
    }

    private void algorithms(boolean asked) {
        Map<String, Double> pathS = new TreeMap<>();
        run.result().sites().forEach(site -> pathS.merge(site.place().operation(), site.pathNetworkS(), Double::sum));
        // The variables choose for blocking calls only, where a machine's key chooses for both.
        run.result().collectives().stream()
                .map(times -> times.group())
                .filter(group -> group.nonBlocking())
                .forEach(group -> pathS.remove(group.operation().label()));
        String library = run.machine().mpi().library();
        List<String> operations = pathS.entrySet().stream()
                .filter(entry -> matters(entry.getValue())
                        && !Switches.of(library, entry.getKey()).isEmpty())
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_OPERATIONS)
                .map(Map.Entry::getKey)
                .toList();
        for (String operation : operations) {
            algorithmsOf(operation, Switches.of(library, operation), asked);
        }
    }

    private void algorithmsOf(String operation, Map<String, String> switches, boolean asked) {
        List<String> names = new ArrayList<>();
        List<Scenario> scenarios = new ArrayList<>();
        for (String name : switches.keySet()) {
            Machine machine = run.machine().with(List.of("mpi.algorithms." + operation + "=" + name));
            Scenario scenario = scenario(machine, run.trace());
            if (asked
                    || CollectiveMessages.estimate(scenario.job(), machine.mpi()) <= MOST_ALGORITHM_MESSAGES_UNASKED) {
                names.add(name);
                scenarios.add(scenario);
            } else {
                untried.add(operation + " as " + name);
            }
        }
        if (scenarios.isEmpty()) {
            return;
        }
        List<Trial> trials = replay(scenarios);
        Trial best = Collections.min(trials, Comparator.comparingDouble(Trial::timeS));
        String name = names.get(trials.indexOf(best));
        judge(
                best,
                "algorithm",
                "Running " + operation + " as " + name,
                switches.getOrDefault(name, ""),
                "",
                "other algorithms for " + operation);
    }

    private void placement() {
        Machine machine = run.machine();
        if (run.trial().nodes() < 2 || !matters(run.result().criticalPath().networkS())) {
            return;
        }
        var job = new JobNodes(run.placement().nodesUsed().stream().toArray(), new int[0], false);
        Optimised.Mapping best = Collections.min(
                new Optimiser(run.trace(), machine, job, null, method, ties).mappings(runner),
                Comparator.comparingDouble(mapping -> mapping.trial().timeS()));
        String label = machine.mpi().library().equals("mpich") ? "mpich" : "rankfile";
        RankFile.Writable format = RankFiles.writable().stream()
                .filter(each -> each.label().equals(label))
                .findFirst()
                .orElseThrow();
        judge(
                best.trial(),
                "placement",
                "Moving ranks among the same nodes",
                format.launch(Advice.FILE).orElse("") + " (-o writes that file)",
                format.write(best.seats(), job, new NodePool(machine)),
                "other mappings on the same nodes");
    }

    private void balance() {
        double[] computeS = run.result().ranks().computeS();
        double mostS = run.trial().job().mostComputeS();
        if (matters(mostS - run.trial().job().split().computeS())) {
            int slowest = IntStream.range(0, computeS.length)
                    .filter(rank -> computeS[rank] == mostS)
                    .findFirst()
                    .orElse(0);
            String how = String.format(
                    Locale.ROOT,
                    "share the work out evenly; rank %d computes %.0f%% longer than the average",
                    slowest,
                    100 * (mostS / run.trial().job().split().computeS() - 1));
            rewrite(
                    Rewrites.balanced(run.trace(), run.machine().node().flops()),
                    "balance",
                    "Balancing the computing",
                    how,
                    "balanced computing");
        }
    }

    private void overlap() {
        SiteTimes worst = run.result().sites().stream()
                .filter(site -> site.calls() > 0)
                .max(Comparator.comparingDouble(SiteTimes::pathNetworkS))
                .orElse(null);
        if (worst != null
                && matters(worst.pathNetworkS())
                && matters(run.result().criticalPath().computeS())) {
            String site = run.trace().sites().get(worst.place().site()).text();
            String call = worst.place().call() + (site.isEmpty() ? "" : " in " + site);
            rewrite(
                    Rewrites.overlapped(run.trace(), worst.place()),
                    "overlap",
                    "Overlapping " + call + " with the computing after it",
                    "wait for it after that computing; the gain is the most that this can give, if none of it needs the data",
                    "overlapping " + call);
        }
    }

    private void rewrite(Trace changed, String kind, String what, String how, String tried) {
        try (changed) {
            judge(replay(List.of(scenario(run.machine(), changed))).get(0), kind, what, how, "", tried);
        }
    }

    private void judge(Trial trial, String kind, String what, String how, String file, String tried) {

        Rematch rematch = Rematch.of(runner, method, ties, trial, run.trial(), run.fixedTimeS());
        if (rematch.wins()) {
            remedies.add(new Advice.Remedy(
                    kind,
                    what,
                    how,
                    rematch.challenger().figure().mean(),
                    rematch.usual().figure().mean(),
                    file));
        } else {
            inVain.add(tried);
        }
    }

    private boolean matters(double timeS) {
        return timeS > LEAST_SHARE * run.timeS();
    }

    private Scenario scenario(Machine machine, Trace trace) {
        return method.scenario(
                machine,
                List.of(new Job(trace, run.placement())),
                run.trial().scenario().seed());
    }

    private List<Trial> replay(List<Scenario> scenarios) {
        var tasks = new Tasks();
        scenarios.forEach(scenario -> tasks.add(
                new Task.Label(
                        "advice", scenario.machine().name(), scenario.job().name(), scenario.seed()),
                scenario));
        return runner.run(tasks.all(), false).trials(tasks.all());
    }
}
