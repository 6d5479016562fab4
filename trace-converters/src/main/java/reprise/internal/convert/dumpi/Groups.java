package reprise.internal.convert.dumpi;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import reprise.internal.base.InputException;
import reprise.internal.trace.Communicator;

/** MPI's operations on groups. All ranks tend to make the same calls, so each result is worked out once and shared. */
final class Groups {
    /** The results that are remembered hold at most this many members together. */
    private static final long REMEMBERED_MEMBERS = 1 << 22;

    private record Key(Function function, Communicator first, Communicator second, IntBuffer numbers) {}

    private final Map<Key, Communicator> results = new HashMap<>();
    private long members;

    /** The rank's own group in a communicator, or else the other group of an inter-communicator. */
    Communicator of(Membership comm, boolean remote) {
        Communicator all = comm.all();
        if (!all.inter()) {
            return all;
        }
        Function side = comm.inSecondGroup() == remote ? Function.GROUP_RANGE_INCL : Function.GROUP_RANGE_EXCL;
        return apply(side, all, all, new int[] {0, all.firstGroupSize() - 1, 1});
    }

    Communicator apply(Function function, Communicator first, Communicator second, int[] numbers) {
        var key = new Key(function, first, second, IntBuffer.wrap(numbers));
        Communicator result = results.get(key);
        if (result == null) {
            result = Communicator.of(compute(function, first, second, numbers).toArray());
            members += result.size();
            if (members > REMEMBERED_MEMBERS) {
                results.clear();
                members = result.size();
            }
            results.put(key, result);
        }
        return result;
    }

    private static IntStream compute(Function function, Communicator first, Communicator second, int[] numbers) {
        return switch (function) {
            case GROUP_UNION -> IntStream.concat(IntStream.of(first.members()), without(second, first));
            case GROUP_INTERSECTION -> IntStream.of(first.members()).filter(member -> second.indexOf(member) >= 0);
            case GROUP_DIFFERENCE -> without(first, second);
            case GROUP_INCL -> picked(first, numbers);
            case GROUP_EXCL ->
                without(first, Communicator.of(picked(first, numbers).toArray()));
            case GROUP_RANGE_INCL -> compute(Function.GROUP_INCL, first, second, expand(numbers, first.size()));
            case GROUP_RANGE_EXCL -> compute(Function.GROUP_EXCL, first, second, expand(numbers, first.size()));
            default -> throw new IllegalArgumentException(function + " makes no group");
        };
    }

    private static IntStream without(Communicator group, Communicator excluded) {
        return IntStream.of(group.members()).filter(member -> excluded.indexOf(member) < 0);
    }

    private static IntStream picked(Communicator group, int[] ranks) {
        for (int rank : ranks) {
            if (rank < 0 || rank >= group.size()) {
                throw new InputException("there is no rank " + rank + " in a group of " + group.size());
            }
        }
        return Arrays.stream(ranks).map(group::member);
    }

    /** The ranks that rows of first, last and stride stand for. */
    private static int[] expand(int[] ranges, int groupSize) {
        var ranks = new IntList();
        for (int i = 0; i + 2 < ranges.length; i += 3) {
            int stride = ranges[i + 2];
            for (long rank = ranges[i]; stride > 0 ? rank <= ranges[i + 1] : rank >= ranges[i + 1]; rank += stride) {
                if (ranks.size() == groupSize) {
                    throw new InputException("the ranges name more ranks than the group's " + groupSize);
                }
                ranks.add((int) rank);
            }
        }
        return ranks.toArray();
    }
}
