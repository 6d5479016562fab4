package reprise.internal.engine.network;

/**
 * Where a rank meets the network.
 *
 * @param nic the first NIC that it uses
 * @param nics how many, from that one on, it spreads a large message over
 * @param group the topology's group of the node
 * @param stretch for a job in slow motion, how many times as long its messages are made, and so their chunks; else 1
 */
public record Port(int node, int nic, int nics, int group, float stretch) {
    public Port stripe(int index) {
        return new Port(node, nic + index % nics, 1, group, stretch);
    }

    public Port stretched(double times) {
        return times == stretch ? this : new Port(node, nic, nics, group, (float) times);
    }
}
