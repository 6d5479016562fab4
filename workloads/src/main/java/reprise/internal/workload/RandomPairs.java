package reprise.internal.workload;

import java.util.SplittableRandom;

/**
 * In each iteration the ranks stand in a freshly shuffled ring, and each sends to the next. So each also receives one
 * message, and none sends to itself.
 *
 * <p>The shuffle is a Feistel network, walked until it lands on a rank. Each rank can find its neighbours alone, so no
 * iteration's order is ever stored.
 */
record RandomPairs(Parameters parameters) implements Pattern {
    private static final int ROUNDS = 8;

    @Override
    public void iterate(RankProgram program, int iteration) {
        int ranks = parameters.ranks();
        long key = mix(mix(parameters.seed()) + iteration);
        int place = shuffle(program.rank(), key, true);
        program.compute(parameters.computeNs());
        program.irecv(shuffle((place + ranks - 1) % ranks, key, false), 0);
        program.isend(shuffle((place + 1) % ranks, key, false), 0, parameters.bytes());
        program.waitAll();
    }

    @Override
    public double entriesPerRank() {
        return 3;
    }

    private int shuffle(int index, long key, boolean inverse) {
        int halfBits = (Integer.SIZE - Integer.numberOfLeadingZeros(parameters.ranks()) + 1) / 2;
        int mask = (1 << halfBits) - 1;
        int value = index;
        do {
            for (int step = 0; step < ROUNDS; step++) {
                // A round changes one half by a hash of the other, and so undoes itself.
                int round = inverse ? ROUNDS - 1 - step : step;
                int shift = round % 2 * halfBits;
                long other = value >> (halfBits - shift) & mask;
                value ^= ((int) mix(key + other * ROUNDS + round) & mask) << shift;
            }
        } while (value >= parameters.ranks());
        return value;
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
