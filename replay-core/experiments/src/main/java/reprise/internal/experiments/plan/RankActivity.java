package reprise.internal.experiments.plan;

import java.util.Arrays;
import java.util.List;
import reprise.internal.engine.replay.ReplayListener;

/**
 * What the ranks do over time, coarsely enough to draw. A large job's ranks are counted in blocks of consecutive ones, and
 * the spans of time double whenever the run outgrows them, so it stays the same size whatever the job.
 */
public final class RankActivity implements ReplayListener {
    public static final int SPANS = 192;

    private static final int MOST_BLOCKS = 48;

    private final int ranks;
    private final int ranksPerBlock;

    /** By block and span: the time of ranks that have not finished. What of it is not in the other two is computing. */
    private final double[][] runningS;

    private final double[][] waitS;

    private final double[][] networkS;
    private double spanS = 0x1p-40;

    public RankActivity(int ranks) {
        this.ranks = ranks;
        ranksPerBlock = (ranks + MOST_BLOCKS - 1) / MOST_BLOCKS;
        waitS = new double[(ranks + ranksPerBlock - 1) / ranksPerBlock][SPANS];
        networkS = new double[waitS.length][SPANS];
        runningS = new double[waitS.length][SPANS];
    }

    /** A call waits for late ranks first, and for the network after that. */
    @Override
    public void returned(int job, int rank, String call, double entryS, double exitS, double waitedS) {
        reach(exitS);
        add(waitS[rank / ranksPerBlock], entryS, entryS + waitedS);
        add(networkS[rank / ranksPerBlock], entryS + waitedS, exitS);
    }

    @Override
    public void finished(int job, int rank, double timeS) {
        reach(timeS);
        add(runningS[rank / ranksPerBlock], 0, timeS);
    }

    private void reach(double timeS) {
        for (; timeS >= SPANS * spanS; spanS *= 2) {
            for (double[][] rows : List.of(runningS, waitS, networkS)) {
                for (double[] row : rows) {
                    Arrays.setAll(row, span -> 2 * span < SPANS ? row[2 * span] + row[2 * span + 1] : 0);
                }
            }
        }
    }

    private void add(double[] row, double fromS, double toS) {
        for (int span = (int) (fromS / spanS); span < SPANS && span * spanS < toS; span++) {
            row[span] += Math.min(toS, (span + 1) * spanS) - Math.max(fromS, span * spanS);
        }
    }

    public int blocks() {
        return waitS.length;
    }

    public int ranksPerBlock() {
        return ranksPerBlock;
    }

    public double spanS() {
        return spanS;
    }

    /** Of the block's time in a span. */
    public double waitShare(int block, int span) {
        return waitS[block][span] / capacityS(block);
    }

    public double runningShare(int block, int span) {
        return runningS[block][span] / capacityS(block);
    }

    public double networkShare(int block, int span) {
        return networkS[block][span] / capacityS(block);
    }

    private double capacityS(int block) {
        return spanS * Math.min(ranksPerBlock, ranks - block * ranksPerBlock);
    }
}
