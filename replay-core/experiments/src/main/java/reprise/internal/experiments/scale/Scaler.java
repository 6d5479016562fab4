package reprise.internal.experiments.scale;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.experiments.run.Runner;
import reprise.internal.trace.Origin;
import reprise.internal.trace.Trace;
import reprise.internal.trace.view.Axis;
import reprise.internal.trace.view.ScaledTrace;
import reprise.internal.trace.view.ScalingRule;

/** The rule that some recordings of one program show, tested on them and ready to give a trace at any larger size. */
public final class Scaler implements AutoCloseable {
    /** A rule that misses a recording's communication by more than this, or misplaces twice this share of its bytes, is no rule. */
    private static final double MOST_ERROR = 0.25;

    /** A larger trace is checked for deadlock on a smaller grid on which the same roles meet. */
    private static final long MOST_CHECKED_EVENTS = 3_000_000;

    private final List<Recorded> recordings = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private final List<Scaled.Test> tests = new ArrayList<>();
    private final Map<Sample, Boolean> needsNoBuffers = new HashMap<>();
    private final List<Path> files = new ArrayList<>();
    private final Bench bench;

    private Scaler(Runner runner) {
        bench = new Bench(runner);
    }

    /** The traces stay the caller's, who may close them. */
    public static Scaler of(List<Trace> traces, Runner runner) {
        var scaler = new Scaler(runner);
        try {
            scaler.read(traces.stream()
                    .sorted(Comparator.comparingInt(Trace::ranks))
                    .toList());
            scaler.testEitherSteps();
            return scaler;
        } catch (RuntimeException failure) {
            scaler.close();
            throw failure;
        }
    }

    /** The largest decides the pattern, and the others must have the same. */
    private void read(List<Trace> traces) {
        for (Trace trace : traces) {
            if (!trace.stored().equals(trace)) {
                throw new InputException(
                        trace.origin().name() + " is scaled already; scale the recording that it came from");
            }
            if (traces.stream().filter(other -> other.ranks() == trace.ranks()).count() > 1) {
                throw new InputException("two of the traces have " + trace.ranks() + " ranks; give one for each size");
            }
            files.addAll(trace.origin().files());
            recordings.add(new Recorded(trace));
        }
        for (int i = recordings.size() - 1; i >= 0; i--) {
            Recorded recorded = recordings.get(i);
            Pattern model = samples.isEmpty() ? null : largest().pattern;
            Pattern pattern =
                    PatternSearch.of(recorded, model == null ? 0 : model.grid().axes());
            String name = recorded.trace.origin().name();
            if (pattern.unfit() > Pattern.MOST_UNFIT) {
                throw unfit(recorded.trace, pattern);
            }
            if (model != null
                    && !(pattern.grid().axes() == model.grid().axes()
                            && pattern.butterfly() == model.butterfly()
                            && pattern.root() < 0 == model.root() < 0
                            && (pattern.stuckAxes() > 0 || pattern.neighbours().equals(model.neighbours())))) {
                throw new InputException(
                        name + " and " + largest().name() + " do not follow one rule: the ranks of the first form "
                                + pattern.description() + ", and those of the second " + model.description());
            }
            samples.add(0, new Sample(recorded, pattern, false));
        }
    }

    private static InputException unfit(Trace trace, Pattern pattern) {
        boolean cut = trace.notes().stream().anyMatch(note -> note.code().equals(Note.WINDOW));
        return new InputException(trace.origin().name() + " cannot be scaled: " + percent(pattern.unfit())
                + " of its traffic fits no rule. The rules are grids of ranks with their neighbours, lines and planes"
                + " as communicators, butterflies, and a root with workers"
                + (cut
                        ? ". A window that begins or ends within an exchange keeps it for some ranks only, so move"
                                + " its ends or take a longer one"
                        : ""));
    }

    private Sample largest() {
        return samples.get(samples.size() - 1);
    }

    /** What grows with the ranks may be a loop between two collectives, as when blocks are passed round a ring. */
    private void testEitherSteps() {
        try {
            test();
        } catch (InputException coarse) {
            if (samples.size() == 1) {
                throw coarse;
            }
            tests.clear();
            samples.replaceAll(sample -> new Sample(sample.recorded, sample.pattern, true));
            test();
        }
    }

    private void test() {
        for (int i = samples.size() - 1; i >= 0; i--) {
            Sample real = samples.get(i);
            List<Integer> sides = real.pattern.grid().sides();
            boolean heldOut = i >= 2 && i == samples.size() - 1;
            Optional<Sample> smaller = base(samples.subList(0, i), sides);
            if (smaller.isPresent()) {
                test(
                        real,
                        heldOut ? "predicted" : "fitted",
                        build(heldOut ? samples.subList(0, i) : samples, smaller.get(), sides, 0));
            } else if (real.equals(largest()) || real.pattern.stuckAxes() == 0) {
                // A shift of one would set ranks that take turns by odd and even against each other.
                test(
                        real,
                        "rebuilt",
                        build(List.of(real), real, sides, 1)
                                .or(() -> build(List.of(real), real, sides, 2))
                                .or(() -> build(List.of(real), real, sides, 0)));
            }
        }
    }

    private void test(Sample real, String how, Optional<Scaled> made) {
        if (made.isEmpty() && how.equals("rebuilt")) {
            throw new InputException(real.name()
                    + " cannot be scaled: with only the traffic that fits a rule it does not run to its end");
        }
        made.ifPresent(scaled -> {
            try (Trace trace = scaled.trace()) {
                Bench.Miss miss = bench.miss(trace, real.recorded.trace);
                if (miss.communication() > MOST_ERROR || miss.bytes() > 2 * MOST_ERROR) {
                    throw new InputException("no rule was found that holds: " + how + " by the best one, " + real.name()
                            + " spends " + percent(miss.communication())
                            + " more or less on communication than as it was recorded, and " + percent(miss.bytes())
                            + " of its bytes are misplaced");
                }
                tests.add(new Scaled.Test(
                        real.name(), real.ranks(), how, miss.bytes(), miss.communication(), miss.computing()));
            }
        });
    }

    /** The largest of some samples that can grow to a shape. */
    private static Optional<Sample> base(List<Sample> some, List<Integer> sides) {
        return some.stream()
                .filter(sample -> Shapes.problem(sample.pattern, sides).isEmpty())
                .reduce((smaller, larger) -> larger);
    }

    /** The most ranks, up to a limit, that it can give; none if it needs to be told a shape. */
    public OptionalInt mostRanks(int limit) {
        Pattern pattern = guide(limit).pattern;
        return pattern.stuckAxes() > 0 ? OptionalInt.empty() : Shapes.count(pattern, limit, -1, sides -> true);
    }

    /** The sample whose shape a count of ranks is to resemble. */
    private Sample guide(int ranks) {
        return samples.stream()
                .filter(sample -> sample.ranks() <= ranks && sample.pattern.stuckAxes() == 0)
                .reduce((smaller, larger) -> larger)
                .orElse(largest());
    }

    /** @param shape the sides of its grid, the first fastest; empty for the one most like the recording's */
    public Scaled to(int ranks, List<Integer> shape) {
        Sample guide = guide(ranks);
        Pattern pattern = guide.pattern;
        String start = "the ranks of " + guide.name() + " form " + pattern.description() + " ("
                + RankGrid.text(pattern.grid().sides()) + "), ";
        List<Integer> sides = shape.stream()
                .filter(side -> side != 1 || shape.size() == pattern.grid().axes())
                .toList();
        if (!shape.isEmpty() && shape.stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b) != ranks) {
            throw new InputException("the shape " + RankGrid.text(shape) + " does not hold " + ranks + " ranks");
        }
        if (!shape.isEmpty() && base(samples, sides).isEmpty()) {
            throw new InputException(start + "which cannot become " + RankGrid.text(shape) + ": "
                    + Shapes.problem(pattern, sides).orElse(""));
        }
        if (shape.isEmpty() && pattern.stuckAxes() > 0 && ranks != guide.ranks()) {
            throw new InputException("the ranks of " + guide.name() + " fit only a grid of "
                    + RankGrid.text(pattern.grid().sides())
                    + ", and with two along an axis no rank has a neighbour on each side to learn from;"
                    + " record with at least three along each"
                    + (pattern.stuckAxes() < pattern.grid().axes()
                            ? ", or keep those sides as they are with --shape"
                            : ""));
        }
        List<Integer> chosen = shape.isEmpty()
                ? Shapes.nearest(pattern, ranks)
                        .orElseThrow(() -> new InputException(
                                start + "which cannot take " + ranks + " ranks" + nearest(pattern, ranks, any -> true)))
                : sides;
        Predicate<List<Integer>> sameTurns = grid -> IntStream.range(0, grid.size())
                .allMatch(a -> (grid.get(a) - pattern.grid().sides().get(a)) % 2 == 0);
        return build(samples, base(samples, chosen).orElseThrow(), chosen, 0)
                .map(this::noted)
                .orElseThrow(() -> new InputException(start + "and as " + RankGrid.text(chosen) + " they would deadlock"
                        + (sameTurns.test(chosen)
                                ? ", since ranks in the same role make their calls in different orders"
                                : ", as when ranks take turns by odd and even" + nearest(pattern, ranks, sameTurns))));
    }

    private static String nearest(Pattern pattern, int ranks, Predicate<List<Integer>> test) {
        List<String> counts = IntStream.of(-1, 1)
                .flatMap(direction -> Shapes.count(pattern, ranks, direction, test).stream())
                .distinct()
                .mapToObj(count -> count + " ("
                        + RankGrid.text(Shapes.nearest(pattern, count).orElseThrow()) + ")")
                .toList();
        return counts.isEmpty()
                ? ""
                : "; the nearest that it can take " + (counts.size() > 1 ? "are " : "is ")
                        + String.join(" and ", counts);
    }

    /** Empty if it would deadlock. */
    private Optional<Scaled> build(List<Sample> taught, Sample base, List<Integer> sides, int shift) {
        Origin recorded = base.recorded.trace.origin();
        int ranks = sides.stream().reduce(1, (a, b) -> a * b);
        var origin = new Origin(
                recorded.name() + " at " + ranks + " ranks",
                recorded.format(),
                recorded.producer(),
                List.copyOf(files),
                recorded.mpiLibrary(),
                recorded.command(),
                recorded.clock());
        Template.Written written = Template.of(base, new Growth(taught, base, sides), origin);
        try (Trace template = written.events()) {
            boolean rendezvous =
                    needsNoBuffers.computeIfAbsent(base, sample -> bench.finishes(sample.recorded.trace, true));
            for (boolean evenCycles : new boolean[] {false, true}) {
                Function<List<Integer>, Trace> on =
                        grid -> ScaledTrace.of(template, rule(base, grid, shift, evenCycles, written.rootGapNs()));
                boolean small = (double) template.events() / base.ranks() * ranks <= MOST_CHECKED_EVENTS;
                try (Trace checked = on.apply(small ? sides : standIn(base.pattern, sides))) {
                    if (bench.finishes(checked, rendezvous)) {
                        return Optional.of(new Scaled(
                                on.apply(sides),
                                words(taught, base, sides, written),
                                base.pattern.grid().sides(),
                                sides,
                                written.work() * ranks * (base.allWork > 0 ? base.allWork : 1),
                                base.pattern.unfit(),
                                List.copyOf(tests)));
                    }
                }
            }
            return Optional.empty();
        }
    }

    /** The least grid on which each role meets the same others as on a large one: whole cycles are taken out of each side. */
    private static List<Integer> standIn(Pattern pattern, List<Integer> sides) {
        return IntStream.range(0, sides.size())
                .mapToObj(a -> {
                    int from = pattern.grid().sides().get(a);
                    int inner = from - (pattern.grid().periodic().get(a) ? 0 : 2 * pattern.reach(a));
                    int cycle = Math.max(
                            1,
                            inner % 2 == 0
                                            || inner < 3
                                            || pattern.grid().periodic().get(a)
                                    ? inner
                                    : inner * (inner - 1));
                    int spare = sides.get(a) - from;
                    return pattern.butterfly()
                            ? Math.min(sides.get(a), 4 * from)
                            : spare == 0 ? from : from + 1 + (spare - 1) % cycle;
                })
                .toList();
    }

    private static ScalingRule rule(Sample base, List<Integer> sides, int shift, boolean evenCycles, long rootGapNs) {
        Pattern pattern = base.pattern;
        List<Axis> axes = new ArrayList<>();
        for (int a = 0; a < sides.size(); a++) {
            int from = pattern.grid().sides().get(a);
            boolean periodic = pattern.grid().periodic().get(a);
            int inner = Math.max(0, from - (periodic ? 0 : 2 * pattern.reach(a)));
            int cycle = evenCycles && !periodic && inner > 2 ? inner - inner % 2 : inner;
            // A shift must not move a root, or its traffic would count as misplaced and its trees would cross other
            // links.
            int root = pattern.root() < 0 && base.recorded.leansOnRoots() ? 0 : pattern.root();
            boolean holdsRoot = root >= 0 && (periodic || pattern.grid().place(root, a) >= pattern.reach(a));
            axes.add(new Axis(
                    from,
                    sides.get(a),
                    periodic,
                    pattern.reach(a),
                    cycle,
                    pattern.butterfly() || holdsRoot ? 0 : shift));
        }
        List<Integer> sparse = IntStream.range(0, pattern.spans().size())
                .filter(id -> pattern.spans().get(id) >= 0
                        && base.recorded.sparseSizes.contains(
                                base.recorded.trace.communicators().get(id).size()))
                .mapToObj(pattern.spans()::get)
                .distinct()
                .toList();
        return new ScalingRule(axes, pattern.spans(), sparse, pattern.root(), rootGapNs, pattern.stageGrowth());
    }

    private static String words(List<Sample> taught, Sample base, List<Integer> sides, Template.Written written) {
        String start = "The ranks of " + base.name() + " form " + base.pattern.description() + ", which grows from "
                + RankGrid.text(base.pattern.grid().sides()) + " to " + RankGrid.text(sides) + ". ";
        if (taught.size() == 1) {
            return start + "Each rank keeps its computing, and each message and block its size.";
        }
        return start + "By the laws of the recordings at "
                + taught.stream().map(sample -> "" + sample.ranks()).collect(Collectors.joining(", "))
                + " ranks, a rank's computing " + change(written.work()) + ", the average size "
                + change(written.size())
                + " and the number of steps " + change(written.steps()) + ".";
    }

    private static String change(double factor) {
        return Math.abs(factor - 1) < 0.005
                ? "stays"
                : "becomes "
                        + BigDecimal.valueOf(factor).round(new MathContext(3)).toPlainString() + " times that";
    }

    /** Puts the rule and its error into the trace, where every later result finds them. */
    private Scaled noted(Scaled made) {
        Sample base = base(samples, made.shape()).orElseThrow();
        double times = (double) made.trace().ranks() / base.ranks();
        var notes = new Notes();
        for (Note note : base.recorded.trace.notes()) {
            double bytes = note.figure(Note.ESTIMATED_BYTES);
            notes.add(bytes > 0 ? note.with(Note.ESTIMATED_BYTES, bytes * times) : note);
        }
        double traffic = tests.stream()
                .mapToDouble(Scaled.Test::communicationError)
                .max()
                .orElse(0);
        double computing =
                tests.stream().mapToDouble(Scaled.Test::computingError).max().orElse(0);
        String tested = samples.size() > 2 && tests.get(0).how().equals("predicted")
                ? "Predicting the largest recording from the others"
                : "Making the recordings again";
        notes.add(Note.assumed(
                        "scaled",
                        "the trace is scaled. " + made.rule() + " " + tested + ", the rule was off by at most "
                                + percent(traffic) + " in communication and " + percent(computing) + " in computing")
                .with(Note.TRAFFIC_ERROR, Math.max(traffic, made.unfitShare()))
                .with("computing_error", computing)
                .with("recorded_ranks", base.ranks()));
        if (made.unfitShare() > 0) {
            notes.add(new Note(
                            Note.Kind.SKIPPED,
                            "unscaled-traffic",
                            percent(made.unfitShare()) + " of the recorded traffic fits no rule, and is left out",
                            0)
                    .with("share", made.unfitShare()));
        }
        if (samples.size() == 1
                && base.sizes.keySet().stream().anyMatch(calls -> calls.what().startsWith("alltoall"))) {
            notes.add(
                    Note.presumed(
                            "blocks-kept",
                            "the blocks of an alltoall keep their size, so each rank sends more in all; if they shrink, as a transpose's do, scale from two sizes"));
        }
        try (Trace bare = made.trace();
                Trace template = bare.stored()
                        .view(
                                bare.stored().communicators(),
                                notes.sorted(),
                                bare.stored().events(),
                                bare.stored()::cursor)) {
            Trace trace =
                    ScaledTrace.of(template, ScalingRule.parse(bare.stored().rule()));
            return new Scaled(
                    trace,
                    made.rule(),
                    made.recordedShape(),
                    made.shape(),
                    made.work(),
                    made.unfitShare(),
                    made.tests());
        }
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, share > 0 && share < 0.001 ? "%.2g%%" : "%.1f%%", 100 * share);
    }

    @Override
    public void close() {
        recordings.forEach(Recorded::close);
    }
}
