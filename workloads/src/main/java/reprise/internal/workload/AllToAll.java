package reprise.internal.workload;

/** Every rank posts a send to every other before it waits. Each starts with the rank after its own. */
record AllToAll(Parameters parameters) implements Pattern {
    @Override
    public void iterate(RankProgram program, int iteration) {
        int ranks = parameters.ranks();
        program.compute(parameters.computeNs());
        for (int step = 1; step < ranks; step++) {
            program.irecv((program.rank() + ranks - step) % ranks, 0);
        }
        for (int step = 1; step < ranks; step++) {
            program.isend((program.rank() + step) % ranks, 0, parameters.bytes());
        }
        program.waitAll();
    }

    @Override
    public double entriesPerRank() {
        return 2.0 * parameters.ranks();
    }
}
