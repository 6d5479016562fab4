package reprise.internal.placement;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;
import reprise.internal.base.Notes;
import reprise.internal.machine.Machine;
import reprise.internal.site.SiteText;

/**
 * Turns what a user calls a placement into one: {@code linear}, {@code random}, {@code ALLOCATION}, {@code MAPPING},
 * {@code [FORMAT:]FILE}, or an allocation and one of the last two with a {@code +} between them.
 */
public final class Placements {
    private static final List<Allocation> ALLOCATIONS = List.of(
            new ContiguousNodes(),
            RandomUnits.NODES,
            RandomUnits.ROUTERS,
            RandomUnits.GROUPS,
            new SpreadNodes(),
            new ListedNodes(),
            new BusyMachine());
    private static final List<Mapping> MAPPINGS = List.of(
            Distribution.FILL,
            Distribution.BLOCK,
            Distribution.CYCLIC,
            Distribution.PLANE,
            new RandomMapping(),
            new GridBlocks(),
            new HilbertCurve());

    /** A placement's two halves as typed; either may be empty. */
    private record Parts(String allocation, String mapping) {
        static Parts of(String placement) {
            String text = placement.strip();
            int plus = text.indexOf('+');
            String first = plus < 0 ? text : text.substring(0, plus);
            String allocation = first.equalsIgnoreCase("linear")
                    ? "contiguous"
                    : first.equalsIgnoreCase("random") ? "random-nodes" : first;
            if (find(ALLOCATIONS, allocation) == null) {
                return new Parts("", text);
            }
            return new Parts(allocation, plus < 0 ? "" : text.substring(plus + 1));
        }
    }

    private Placements() {}

    public static Placement resolve(String placement, Machine machine, int ranks, long seed) {
        return resolve(placement, machine, ranks, seed, null);
    }

    /** As above, within a node list in Slurm's syntax or a file, if one is given. */
    public static Placement resolve(String placement, Machine machine, int ranks, long seed, @Nullable String nodes) {
        return resolve(placement, machine, ranks, seed, nodes, new BitSet());
    }

    /** As above, clear of other jobs' nodes (see {@link Placement#nodesUsed}). */
    public static Placement resolve(
            String placement, Machine machine, int ranks, long seed, @Nullable String nodes, BitSet inUse) {
        return resolve(placement, new NodePool(machine, nodes, inUse, Path.of("")), ranks, seed);
    }

    public static Placement resolve(String placement, NodePool pool, int ranks, long seed) {
        pool.nodesFor(ranks);
        var notes = new Notes();
        pool.notes().forEach(notes::add);
        Parts parts = Parts.of(placement);
        String mappingText = parts.mapping().isEmpty() && !parts.allocation().isEmpty()
                ? (find(ALLOCATIONS, parts.allocation()) instanceof ListedNodes ? "block" : "fill")
                : parts.mapping();
        Mapping mapping = find(MAPPINGS, mappingText);
        if (mapping == null) {
            RankFiles.Source source = RankFiles.locate(mappingText, pool);
            if (source == null) {
                throw unknown(mappingText);
            }
            JobNodes job = parts.allocation().isEmpty() ? null : allocate(parts.allocation(), pool, ranks, seed, notes);
            int[] nodes = source.read(new Seating(pool, job, ranks, notes));
            String name = (job == null ? "" : parts.allocation() + "+")
                    + source.file().getFileName();
            return new Placement(name, nodes, new int[0], notes.sorted());
        }
        String allocation =
                !parts.allocation().isEmpty() ? parts.allocation() : pool.listed() ? "listed" : "contiguous";
        JobNodes job = allocate(allocation, pool, ranks, seed, notes);
        int[] seats = mapping.map(request(mapping, mappingText, pool, ranks, ~seed, notes), job);
        int[] grid = job.torus() && fillsInOrder(seats, job.nodes().length)
                ? job.shape().lengths()
                : new int[0];
        int[] nodes = new int[ranks];
        for (int rank = 0; rank < ranks; rank++) {
            nodes[rank] = job.nodes()[seats[rank]];
        }
        return new Placement(placement.strip(), nodes, grid, notes.sorted());
    }

    static JobNodes allocate(String text, NodePool pool, int ranks, long seed, Notes notes) {
        Allocation allocation = find(ALLOCATIONS, Parts.of(text).allocation());
        if (allocation == null || text.contains("+")) {
            throw new InputException(SiteText.quote(text) + " is not an allocation; use " + usages(ALLOCATIONS));
        }
        return allocation.allocate(request(allocation, text, pool, ranks, seed, notes));
    }

    /** The policies worth trying on this machine, {@code linear} first, leaving out those that must repeat another. */
    public static List<String> sensible(Machine machine, int ranks) {
        var topology = machine.topology();
        int slots = machine.node().ranks();
        long nodes = (ranks + (slots - 1L)) / slots;
        List<String> policies = new ArrayList<>(List.of("linear"));
        if (slots > 1 && nodes > 1) {
            policies.add("cyclic");
        }
        if (topology.routers() > 1 && nodes > 1) {
            if (topology.groups() > 1 && topology.groups() < topology.nodes() && nodes * 2 <= topology.nodes()) {
                policies.add("spread");
            }
            if (!topology.direct() && topology.nodes() > 1 && topology.routerOf(0) == topology.routerOf(1)) {
                policies.add("random-routers");
            }
            policies.add("random");
        }
        return policies;
    }

    /** Whether the seed changes the placement. */
    public static boolean isRandom(String placement) {
        Parts parts = Parts.of(placement);
        Allocation allocation = find(ALLOCATIONS, parts.allocation());
        Mapping mapping = find(MAPPINGS, parts.mapping());
        return (allocation != null && allocation.random()) || (mapping != null && mapping.random());
    }

    public static List<Variant> allocations() {
        return List.copyOf(ALLOCATIONS);
    }

    public static List<Variant> mappings() {
        return List.copyOf(MAPPINGS);
    }

    /** The variant that a text such as {@code plane:4} starts with. */
    static <V extends Variant> @Nullable V find(List<V> variants, String text) {
        int colon = text.indexOf(':');
        String name = (colon < 0 ? text : text.substring(0, colon)).toLowerCase(Locale.ROOT);
        for (V variant : variants) {
            if (variant.name().equals(name)) {
                return variant;
            }
        }
        return null;
    }

    static String usages(List<? extends Variant> variants) {
        return variants.stream().map(Variant::usage).collect(Collectors.joining(", "));
    }

    private static Request request(Variant variant, String text, NodePool pool, int ranks, long seed, Notes notes) {
        List<String> words = Arrays.asList(text.split(":", -1));
        var request =
                new Request(variant, words.subList(1, words.size()), pool, ranks, new SplittableRandom(seed), notes);
        if (words.size() > variant.usage().split(":", -1).length) {
            throw request.error("has too many arguments; write " + variant.usage());
        }
        return request;
    }

    private static boolean fillsInOrder(int[] seats, int nodes) {
        int each = seats.length / nodes;
        for (int rank = 0; rank < seats.length; rank++) {
            if (each == 0 || seats[rank] != rank / each) {
                return false;
            }
        }
        return each * nodes == seats.length;
    }

    private static InputException unknown(String text) {
        if (text.contains("/") || text.contains(".")) {
            return new InputException(text + ": no such placement file");
        }
        return new InputException("no placement or file is called " + SiteText.quote(text)
                + "; use linear, random or ALLOCATION[+MAPPING], with the allocations " + usages(ALLOCATIONS)
                + " and the mappings " + usages(MAPPINGS));
    }
}
