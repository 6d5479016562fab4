package reprise.internal.routing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import reprise.internal.base.InputException;
import reprise.internal.settings.Names;
import reprise.internal.topology.Fabric;
import reprise.internal.topology.GroupedTopology;
import reprise.internal.topology.Topology;

/** The routings that a user can name. */
public enum RoutingKind {
    MINIMAL("one shortest route for each pair: dimension order on a grid, D-mod-k on a fat-tree"),
    VALIANT("every chunk detours through a random router"),
    UGAL_L("detours when the first link of the minimal path is the busier"),
    UGAL_G("detours when the whole minimal path is the busier; an ideal that no router can build"),
    DGB("UGAL-L with a bias that gradient descent learns from the whole path");

    private final String description;

    RoutingKind(String description) {
        this.description = description;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }

    public boolean fits(Topology topology) {
        return this == MINIMAL || topology instanceof GroupedTopology;
    }

    private PathRule rule(RoutingContext context) {
        return switch (this) {
            case MINIMAL -> new Minimal(context, false);
            case VALIANT -> new Valiant(new Candidates(context, false));
            case UGAL_L -> new Ugal(context, Ugal.local(context));
            case UGAL_G -> new Ugal(context, Ugal.global(context));
            case DGB -> new Ugal(context, new Dgb(context));
        };
    }

    /** A routing for one replay, on a fabric that it {@link #fits}. */
    public Routing create(Fabric fabric, AdaptiveOptions options, LinkQueues queues, long seed) {
        RoutingContext context = new RoutingContext(fabric, queues, options, seed);
        return new NodeRouting(context, rule(context));
    }

    /** The names of the routings that a topology has. */
    public static List<String> namesFor(Topology topology) {
        List<String> names = new ArrayList<>();
        for (RoutingKind kind : values()) {
            if (kind.fits(topology)) {
                names.add(kind.label());
            }
        }
        return names;
    }

    /** The routing of that name, or an error that says which ones this topology has. */
    public static RoutingKind named(String name, Topology topology) {
        for (RoutingKind kind : values()) {
            if (kind.label().equalsIgnoreCase(name.strip())) {
                if (kind.fits(topology)) {
                    return kind;
                }
                throw new InputException("a " + topology.kind() + " has no " + kind.label() + " routing; it has "
                        + String.join(", ", namesFor(topology)));
            }
        }
        throw new InputException(Names.unknown("routing", name, namesFor(topology)));
    }
}
