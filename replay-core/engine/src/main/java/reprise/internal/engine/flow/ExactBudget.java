package reprise.internal.engine.flow;

/**
 * How often a solver may look at flows before exactness has cost more than their number explains. Work is counted, not timed,
 * so the same input gives the same result.
 *
 * <p>Where routes follow the traffic, the least change of a rate changes all later routes, as another seed would. Among few
 * messages that chance does not even out, so there is a reserve for them.
 */
final class ExactBudget {
    /** A tenth of a second's work. */
    static final long FREE_VISITS = 2_000_000;

    private static final int VISITS_A_FLOW = 30;

    private static final int RESERVE_A_FLOW = 3000;

    /** About twenty seconds' work. */
    private static final long MOST_RESERVE = 400_000_000;

    /** The reserve is not for a link with more flows, whose work grows with their square. */
    private static final int MOST_CROWD = 4096;

    private long visits;
    private long reserve;
    private long reserveToCome;

    ExactBudget(long freeVisits) {
        visits = freeVisits;
    }

    void keepReserve() {
        reserveToCome = MOST_RESERVE;
    }

    void flowStarted() {
        visits += VISITS_A_FLOW;
        if (reserveToCome > 0) {
            reserveToCome -= RESERVE_A_FLOW;
            reserve += RESERVE_A_FLOW;
        }
    }

    void linkSolved(int flows) {
        if (flows <= reserve && flows <= MOST_CROWD) {
            reserve -= flows;
        } else {
            visits -= flows;
        }
    }

    boolean spent() {
        return visits < 0;
    }
}
