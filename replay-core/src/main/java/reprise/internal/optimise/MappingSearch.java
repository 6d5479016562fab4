package reprise.internal.optimise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import reprise.internal.base.Parallel;
import reprise.internal.placement.JobNodes;
import reprise.internal.topology.Topology;

/** Proposes mappings from traffic alone. Small jobs get more tries, by their size and never by the clock. */
final class MappingSearch {
    /** About how many arcs all tries together may cut at one depth. */
    private static final int EFFORT = 150_000;

    private static final int MOST_TRIES = 4;
    private static final int MOST_ATTEMPTS = 6;

    /** Each rank's index into the job's nodes, and the estimate of {@link Swaps#cost}. */
    record Proposal(String method, int[] seats, double cost) {}

    private MappingSearch() {}

    /** Rearrangements of a mapping that fills the job's first nodes, cheapest first. */
    static List<Proposal> propose(Graph traffic, Topology topology, JobNodes job, int[] linear, long seed) {
        int[] room = new int[linear[linear.length - 1] + 1];
        for (int seat : linear) {
            room[seat]++;
        }
        Region whole = Region.of(job, room.length, topology, room[0] > 1);
        var swaps = new Swaps(traffic, topology, job.nodes());
        int affordable = EFFORT / Math.max(1, traffic.arcs());
        int tries = Math.max(1, Math.min(MOST_TRIES, affordable / MOST_ATTEMPTS));
        int attempts = Math.max(whole.centre().length > 0 ? 2 : 1, Math.min(MOST_ATTEMPTS, affordable));
        List<Proposal> proposals = new ArrayList<>(Parallel.map(attempts + 1, attempt -> {
            var random = new SplittableRandom(seed * (MOST_ATTEMPTS + 1) + attempt);
            int[] seats = attempt == attempts
                    ? linear.clone()
                    : new RecursiveBisection(traffic, room, attempt % 2 == 0, tries, random).map(whole);
            String method = attempt == attempts ? "linear with swaps" : "bisection " + (attempt + 1);
            return new Proposal(method, seats, swaps.cost(swaps.refine(seats, random)));
        }));
        proposals.removeIf(proposal -> Arrays.equals(proposal.seats(), linear));
        proposals.sort(Comparator.comparingDouble(Proposal::cost));
        return proposals;
    }
}
