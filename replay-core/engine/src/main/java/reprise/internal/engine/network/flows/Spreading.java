package reprise.internal.engine.network.flows;

import java.util.ArrayList;
import java.util.List;
import reprise.internal.engine.clock.Actions;
import reprise.internal.engine.clock.Activity;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.flow.MaxMinSolver;
import reprise.internal.machine.Packets;

/**
 * Congestion spreading, for flows on a machine without congestion control. It works out which flows full buffers hold
 * back, by {@link BackPressure}, and gives the solver a lower limit for each of them.
 *
 * <p>That looks at every flow, so it is done only once a share of them has started or ended, or a like share of a flow's
 * life has passed since the first did. A flow that starts in between meets the buffers as they were last found.
 */
final class Spreading implements Activity {
    private static final int STEPS = 8;

    /** Once more flows than this have run together, a review outgrows the caches, and there is only one step. */
    private static final int MANY_FLOWS = 1 << 14;

    /** A limit that moves by less than this share is left as it is. */
    private static final double SMALL_CHANGE = 0.01;

    private final MaxMinSolver solver;
    private final Agenda agenda;
    private final Pipes pipes;
    private final BackPressure pressure = new BackPressure();
    private final List<Passage> flowing = new ArrayList<>();
    private int mayBeLong;
    private int changes;
    private double dueS = Double.POSITIVE_INFINITY;
    private double patienceS;
    private boolean heldAny;
    private boolean large;

    Spreading(MaxMinSolver solver, Agenda agenda, Pipes pipes) {
        this.pipes = pipes;
        this.solver = solver;
        this.agenda = agenda;
    }

    /** Whether a full buffer has, or may have, slowed or delayed any flow so far. */
    boolean heldAny() {
        return heldAny;
    }

    void started(Passage passage) {
        passage.index = flowing.size();
        flowing.add(passage);
        large |= flowing.size() > MANY_FLOWS;
        passage.mayBeLong = passage.backlogMayGrow() || !isShort(passage, agenda.nowS());
        mayBeLong += passage.mayBeLong ? 1 : 0;
        double queueS = 0;
        if (!pressure.isEmpty()) {
            limit(passage, wayOf(passage).pace());
            queueS = wayOf(passage).queueS();
        }
        passage.queuedUntilS = agenda.nowS() + queueS;
        heldAny |= queueS > 0;
        changed();
    }

    void ended(Passage passage) {
        Passage last = flowing.remove(flowing.size() - 1);
        if (last != passage) {
            flowing.set(passage.index, last);
            last.index = passage.index;
        }
        passage.way = null;
        mayBeLong -= passage.mayBeLong ? 1 : 0;
        changed();
    }

    @Override
    public double nextEventS(double nowS, double boundS) {
        if (changes > 0 && (steps() * (long) changes >= flowing.size() || nowS * (1 + Agenda.SAME_INSTANT) >= dueS)) {
            review(nowS);
        }
        return dueS;
    }

    @Override
    public void advanceTo(double timeS, Actions followers) {}

    private int steps() {
        return large ? 1 : STEPS;
    }

    private void changed() {
        if (changes++ == 0) {
            dueS = agenda.nowS() + patienceS;
        }
    }

    private void review(double nowS) {
        changes = 0;
        dueS = Double.POSITIVE_INFINITY;
        boolean limited = !pressure.isEmpty();
        pressure.clear();
        if (large && (mayBeLong == 0 || flowing.stream().allMatch(passage -> isShort(passage, nowS)))) {
            if (limited) {
                flowing.forEach(passage -> limit(passage, Double.POSITIVE_INFINITY));
            }
            patienceS = Double.POSITIVE_INFINITY;
            heldAny = true;
            return;
        }
        for (Passage passage : flowing) {
            pressure.add(wayOf(passage), passage.flow().weight(), passage.backlogBytes(nowS));
        }
        pressure.solve();
        double livesS = 0;
        for (Passage passage : flowing) {
            BackPressure.Way way = wayOf(passage);
            limit(passage, way.held ? way.level : Double.POSITIVE_INFINITY);
            livesS += way.backlogBytes / (way.weight * way.level);
        }
        patienceS = livesS / Math.max(1, flowing.size()) / steps();
    }

    /** Whether it could not fill a buffer by itself. In a large job such flows are left to share fairly, for speed. */
    private boolean isShort(Passage passage, double nowS) {
        return passage.backlogBytes(nowS) <= BackPressure.FULL * Packets.USUAL_BUFFER_BYTES;
    }

    private void limit(Passage passage, double level) {
        double bytesPerS =
                Math.min(passage.peakBytesPerS, level * passage.flow().strandWeight());
        if (Math.abs(bytesPerS - passage.flow().limitBytesPerS()) > SMALL_CHANGE * bytesPerS) {

            solver.setLimit(passage.flow(), bytesPerS);
            heldAny = true;
        }
    }

    private BackPressure.Way wayOf(Passage passage) {
        if (passage.way == null) {
            passage.way = new BackPressure.Way(pipes.on(passage.flow()));
        }
        return passage.way;
    }
}
