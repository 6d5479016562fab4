package reprise.internal.collective;

import java.util.ArrayList;
import java.util.List;

/** A schedule made of phases that run in turn. It translates each phase's ranks and passes over idle steps. */
final class Script implements Schedule {
    /** Steps whose peers are ranks of one group. */
    interface Phase {
        /** As {@link Schedule#next}. */
        boolean next(Step step);
    }

    private record Entry(Group group, Phase phase) {}

    private static final class Relay implements Step {
        private final Step target;
        private final Group group;
        private boolean posted;

        Relay(Step target, Group group) {
            this.target = target;
            this.group = group;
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
    }

    private final List<Entry> entries = new ArrayList<>(4);
    private int current;
    private String algorithm = "";

    void add(Group group, Phase phase) {
        entries.add(new Entry(group, phase));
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
        for (; current < entries.size(); current++) {
            Entry entry = entries.get(current);
            Relay relay = new Relay(step, entry.group());
            while (entry.phase().next(relay)) {
                if (relay.posted) {
                    return true;
                }
            }
        }
        return false;
    }
}
