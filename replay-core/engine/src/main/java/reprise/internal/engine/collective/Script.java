package reprise.internal.engine.collective;

import org.jspecify.annotations.Nullable;

/** A schedule made of phases that run in turn. It translates each phase's ranks and passes over idle steps. */
final class Script implements Schedule {
    /** Steps whose peers are ranks of one group. */
    interface Phase {
        /** As {@link Schedule#next}. */
        boolean next(Step step);
    }

    /** A phase, and the step through which it posts. */
    private static final class Entry implements Step {
        private final Group group;
        private final Phase phase;
        /** Set before each use. */
        private Step target = this;

        private @Nullable Entry next;
        private boolean posted;
        private boolean stagesBeside;

        Entry(Group group, Phase phase) {
            this.group = group;
            this.phase = phase;
        }

        boolean postTo(Step step) {
            target = step;
            posted = false;
            while (phase.next(this)) {
                if (posted) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void send(int peer, long bytes) {
            posted = true;
            target.send(group.member(peer), bytes);
        }

        @Override
        public void receive(int peer) {
            posted = true;
            target.receive(group.member(peer));
        }

        @Override
        public void copy(long bytes, long blocks) {
            target.copy(bytes, blocks);
        }

        @Override
        public void reduce(long bytes) {
            target.reduce(bytes);
        }

        @Override
        public boolean startBeside(int lane, Schedule stage) {
            boolean started = target.startBeside(lane, stage);
            stagesBeside |= started;
            return started;
        }

        @Override
        public void awaitStages() {
            posted |= stagesBeside;
            stagesBeside = false;
            target.awaitStages();
        }
    }

    private @Nullable Entry current;
    private @Nullable Entry last;
    private String algorithm = "";

    void add(Group group, Phase phase) {
        var entry = new Entry(group, phase);
        if (last == null) {
            current = entry;
        } else {
            last.next = entry;
        }
        last = entry;
    }

    Schedule named(String name) {
        algorithm = name;
        return this;
    }

    @Override
    public String algorithm() {
        return algorithm;
    }

    @Override
    public boolean next(Step step) {
        while (current != null && !current.postTo(step)) {
            current = current.next;
        }
        return current != null;
    }
}
