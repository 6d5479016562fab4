package reprise.internal.workload;

/** Rank i of the lower half and rank i of the upper half pass a message there and back. An odd last rank is idle. */
record PingPong(Parameters parameters) implements Pattern {
    @Override
    public void iterate(RankProgram program, int iteration) {
        int half = parameters.ranks() / 2;
        int rank = program.rank();
        program.compute(parameters.computeNs());
        if (rank < half) {
            program.send(rank + half, 0, parameters.bytes());
            program.recv(rank + half, 0);
        } else if (rank < 2 * half) {
            program.recv(rank - half, 0);
            program.send(rank - half, 0, parameters.bytes());
        }
    }

    @Override
    public double entriesPerRank() {
        return 2;
    }
}
