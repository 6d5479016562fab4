package reprise.internal.machine.routing;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Notes;
import reprise.internal.base.settings.Names;
import reprise.internal.machine.topology.Detouring;
import reprise.internal.machine.topology.Fabric;
import reprise.internal.machine.topology.Topology;
import reprise.internal.machine.topology.Trait;

/** A routing that a user can name, and the list of them all. */
public final class RoutingKind {
    public static final List<RoutingKind> ALL = List.of(
            new RoutingKind(
                    "minimal",
                    "one shortest route for each pair: dimension order on a grid, D-mod-k on a fat-tree",
                    topology -> true,
                    context -> new Minimal(context, false)),
            new RoutingKind(
                    "d-mod-k",
                    "the destination's number picks each link up",
                    with(Trait.TREE),
                    context -> new Minimal(context, false)),
            new RoutingKind(
                    "hash",
                    "a hash of the pair picks one of the shortest routes, as in ECMP",
                    with(Trait.EQUAL_PATHS),
                    context -> new Minimal(context, true)),
            new RoutingKind(
                    "adaptive",
                    "each router takes its least loaded link that leads nearer",
                    topology -> topology.multipath().isPresent(),
                    AdaptiveMinimal::new),
            new RoutingKind(
                    "multipath",
                    "the sender deals its chunks over Tofu's 12 paths",
                    topology -> topology.detouring().map(Detouring::senderPaths).orElse(0) > 0,
                    TofuMultipath::new),
            new RoutingKind(
                    "valiant",
                    "every chunk detours through a random router",
                    with(Trait.LOW_DIAMETER).or(with(Trait.ANY_VIA)),
                    context -> context.topology().is(Trait.ANY_VIA)
                            ? new TorusValiant(context)
                            : new Valiant(new Candidates(context, false))),
            new RoutingKind(
                    "valiant-group",
                    "every chunk detours through a random group",
                    with(Trait.GROUP_DETOURS),
                    context -> new Valiant(new Candidates(context, true))),
            new RoutingKind(
                    "ugal-l",
                    "detours when the first link of the minimal path is the busier",
                    with(Trait.LOW_DIAMETER),
                    context -> new Ugal(context, Ugal.local(context))),
            new RoutingKind(
                    "ugal-group",
                    "UGAL that also sees the global link out of the source group",
                    with(Trait.GROUP_DETOURS),
                    context -> new Ugal(context, Ugal.sourceGroup(context))),
            new RoutingKind(
                    "ugal-g",
                    "UGAL that sees every link, an ideal that no router can build",
                    with(Trait.LOW_DIAMETER),
                    context -> new Ugal(context, Ugal.global(context))),
            new RoutingKind(
                    "par",
                    "UGAL-L that decides again at each router of the source group",
                    with(Trait.LATE_DETOURS),
                    Par::new),
            new RoutingKind(
                    "dgb",
                    "UGAL-L with a bias that gradient descent learns from the whole path",
                    with(Trait.LOW_DIAMETER),
                    context -> new Ugal(context, new Dgb(context))));

    /** Those that a buyer could be offered, as against ideals and studies' yardsticks. */
    public static final List<String> USUAL = List.of("minimal", "adaptive", "ugal-l", "dgb");

    private static final List<String> FIXED = List.of("minimal", "d-mod-k");

    private static final List<String> BY_LOAD = List.of("ugal-l", "ugal-group", "ugal-g", "par", "dgb");

    private final String label;
    private final String description;
    private final Predicate<Topology> topologies;
    private final Function<RoutingContext, PathRule> rule;

    private RoutingKind(
            String label, String description, Predicate<Topology> topologies, Function<RoutingContext, PathRule> rule) {
        this.label = label;
        this.description = description;
        this.topologies = topologies;
        this.rule = rule;
    }

    private static Predicate<Topology> with(Trait trait) {
        return topology -> topology.is(trait);
    }

    public String label() {
        return label;
    }

    public String description() {
        return description;
    }

    /** Whether the seed can change its routes on a fabric with no faults. */
    public boolean usesSeed() {
        return !FIXED.contains(label);
    }

    /** Whether each router on the way chooses the next link. */
    public boolean choosesHopByHop() {
        return label.equals("adaptive");
    }

    boolean detoursByLoad() {
        return BY_LOAD.contains(label);
    }

    public boolean fits(Topology topology) {
        return topologies.test(topology);
    }

    /** Says where this routing cannot do on a topology what its name promises. */
    public void addNotes(Topology topology, Notes notes) {
        boolean detours = !label.equals("minimal") && !label.equals("hash");
        if (detours && topology.is(Trait.GROUP_DETOURS) && topology.routers() < 3 * topology.routersPerGroup()) {
            notes.add(Note.assumed(
                    "no-detour",
                    label + " has no third group to detour through, so traffic between groups is minimal"));
        }
    }

    /** A routing for one replay, on a fabric that it {@link #fits}. */
    public Routing create(Fabric fabric, AdaptiveOptions options, LinkQueues queues, long seed) {
        RoutingContext context = new RoutingContext(fabric, queues, options, seed);
        return new NodeRouting(context, rule.apply(context));
    }

    /** The names of the routings that a topology has. */
    public static List<String> namesFor(Topology topology) {
        return of(topology).stream().map(RoutingKind::label).toList();
    }

    /** The routings that a topology has. */
    public static List<RoutingKind> of(Topology topology) {
        return ALL.stream().filter(kind -> kind.fits(topology)).toList();
    }

    /** The routing of that name, before any machine is known. */
    public static RoutingKind named(String name) {
        return find(name, ALL);
    }

    /** The routing of that name, or an error that says which ones this topology has. */
    public static RoutingKind named(String name, Topology topology) {
        RoutingKind kind = find(name, of(topology));
        kind.requireOn(topology);
        return kind;
    }

    private static RoutingKind find(String name, List<RoutingKind> offered) {
        for (RoutingKind kind : ALL) {
            if (kind.label.equalsIgnoreCase(name.strip())) {
                return kind;
            }
        }
        throw new InputException(Names.unknown(
                "routing", name, offered.stream().map(RoutingKind::label).toList()));
    }

    /** Refuses a topology that it does not fit. */
    public void requireOn(Topology topology) {
        if (!fits(topology)) {
            throw new InputException("a " + topology.kind() + " has no " + label + " routing; it has "
                    + String.join(", ", namesFor(topology)));
        }
    }

    /** Whether a buyer could be offered it, as against ideals and studies' yardsticks. */
    public boolean usual() {
        return USUAL.contains(label);
    }

    @Override
    public String toString() {
        return label;
    }
}
