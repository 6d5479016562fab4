package reprise.internal.engine.replay;

import reprise.internal.base.Progress;

/**
 * Says how far a job is, on the scale of its events. A collective is one event for each member, yet a ring or an all-to-all
 * makes as many messages for each as there are members. So those messages count too, each as a send and a receive.
 */
final class JobProgress {
    private static final int STEPS_A_REPORT = 4096;

    private final Progress.Task task;
    private final long events;
    private final double steps;
    private long messagesLeft;
    private long stepsDone;
    private long eventsShown;

    /** @param collectiveMessages an estimate; any more do not count */
    JobProgress(Progress.Task task, long events, long collectiveMessages) {
        this.task = task;
        this.events = events;
        steps = events + 2.0 * collectiveMessages;
        messagesLeft = collectiveMessages;
    }

    void eventRead() {
        step();
    }

    void collectiveMessageArrived() {
        if (messagesLeft > 0) {
            messagesLeft--;
            step();
            step();
        }
    }

    void finished() {
        show(events);
    }

    private void step() {
        if (++stepsDone % STEPS_A_REPORT == 0) {
            show((long) (stepsDone / steps * events));
        }
    }

    private void show(long eventsDone) {
        task.advance(eventsDone - eventsShown);
        eventsShown = eventsDone;
    }
}
