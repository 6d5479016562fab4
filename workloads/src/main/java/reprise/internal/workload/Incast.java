package reprise.internal.workload;

/** Every other rank sends to rank 0, which has posted all its receives. */
record Incast(Parameters parameters) implements Pattern {
    @Override
    public void iterate(RankProgram program, int iteration) {
        program.compute(parameters.computeNs());
        if (program.rank() == 0) {
            for (int peer = 1; peer < parameters.ranks(); peer++) {
                program.irecv(peer, 0);
            }
        } else {
            program.isend(0, 0, parameters.bytes());
        }
        program.waitAll();
    }

    @Override
    public double entriesPerRank() {
        return 3;
    }
}
