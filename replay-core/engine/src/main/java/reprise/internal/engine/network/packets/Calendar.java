package reprise.internal.engine.network.packets;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reprise.internal.engine.clock.Actions;
import reprise.internal.engine.clock.Activity;
import reprise.internal.engine.clock.Agenda;
import reprise.internal.engine.clock.Timers;

/**
 * The events of the packet model. Nearly all follow their cause by one of a few fixed delays, a link's latency or a full
 * packet's time on it. Those of one delay fall due in the order that they were made, so they need a list and no heap.
 */
final class Calendar implements Activity {
    /** Each list is looked at in every instant, so rarer delays than these share the heap. */
    private static final int MOST_LISTS = 8;

    abstract static class Event implements Runnable {
        double dueS;

        @Nullable
        Event later;
    }

    /** The events that follow their cause by one fixed time. */
    final class Delay {
        final double seconds;
        private final boolean listed;
        private double firstS = Double.POSITIVE_INFINITY;
        private @Nullable Event first;
        private @Nullable Event last;

        private Delay(double seconds, boolean listed) {
            this.seconds = seconds;
            this.listed = listed;
        }

        void schedule(Event event) {
            event.dueS = nowS() + seconds;
            if (!listed) {
                others.add(event.dueS, event);
                return;
            }
            if (last == null) {
                first = event;
                firstS = event.dueS;
            } else {
                last.later = event;
            }
            last = event;
        }

        private void runUntil(double timeS) {
            for (Event event = first; event != null && firstS <= timeS; event = first) {
                first = event.later;
                event.later = null;
                if (first == null) {
                    last = null;
                    firstS = Double.POSITIVE_INFINITY;
                } else {
                    firstS = first.dueS;
                }
                event.run();
            }
        }
    }

    private final Agenda agenda;
    private final Timers others = new Timers();
    private final Actions due = new Actions();
    private final Map<Double, Delay> delays = new HashMap<>();
    private Delay[] lists = {};

    Calendar(Agenda agenda) {
        this.agenda = agenda;
    }

    double nowS() {
        return agenda.nowS();
    }

    Delay delay(double seconds) {
        return delays.computeIfAbsent(seconds, key -> {
            var delay = new Delay(seconds, lists.length < MOST_LISTS);
            if (delay.listed) {
                lists = Arrays.copyOf(lists, lists.length + 1);
                lists[lists.length - 1] = delay;
            }
            return delay;
        });
    }

    void at(double timeS, Runnable action) {
        others.add(timeS, action);
    }

    @Override
    public double nextEventS(double nowS, double boundS) {
        double nextS = others.firstS();
        for (Delay list : lists) {
            nextS = list.firstS < nextS ? list.firstS : nextS;
        }
        return nextS;
    }

    @Override
    public void advanceTo(double timeS, Actions followers) {
        for (Delay list : lists) {
            if (list.firstS <= timeS) {
                list.runUntil(timeS);
            }
        }
        while (others.firstS() <= timeS) {
            others.takeDue(timeS, due);
            due.runAll();
        }
    }
}
