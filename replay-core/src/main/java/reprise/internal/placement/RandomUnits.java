package reprise.internal.placement;

import java.util.Arrays;
import reprise.internal.topology.Topology;

/** Whole nodes, routers or groups in the order drawn. Inside one, nodes keep the pool's order. */
enum RandomUnits implements Allocation {
    NODES("random-nodes", "nodes drawn at random, in the order drawn"),
    ROUTERS("random-routers", "whole routers drawn at random"),
    GROUPS("random-groups", "whole groups drawn at random");

    private final String usage;
    private final String description;

    RandomUnits(String usage, String description) {
        this.usage = usage;
        this.description = description;
    }

    @Override
    public String usage() {
        return usage;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public boolean random() {
        return true;
    }

    @Override
    public JobNodes allocate(Request request) {
        Topology topology = request.pool().topology();
        int[] pool = request.pool().nodes();
        int[] turn = request.permutation(
                switch (this) {
                    case NODES -> topology.nodes();
                    case ROUTERS -> topology.routers();
                    case GROUPS -> topology.groups();
                });
        long[] keys = new long[pool.length];
        for (int i = 0; i < pool.length; i++) {
            keys[i] = turn[
                    switch (this) {
                        case NODES -> pool[i];
                        case ROUTERS -> topology.routerOf(pool[i]);
                        case GROUPS -> topology.groupOf(pool[i]);
                    }];
        }
        int[] nodes = Arrays.copyOf(Orders.rising(keys), request.nodesNeeded());
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = pool[nodes[i]];
        }
        return new JobNodes(nodes);
    }
}
