package reprise.internal.routing;

import java.util.Arrays;

/** The links of one way through the network, in order. Refilled for each message, to spare the allocation. */
public final class Route {
    private int[] links = new int[16];
    private int length;
    private boolean detour;

    public void clear() {
        length = 0;
        detour = false;
    }

    public void add(int link) {
        if (length == links.length) {
            links = Arrays.copyOf(links, 2 * length);
        }
        links[length++] = link;
    }

    public int length() {
        return length;
    }

    public int link(int index) {
        return links[index];
    }

    /** Records that the routing chose a way that is not minimal. */
    public void markDetour() {
        detour = true;
    }

    public boolean detour() {
        return detour;
    }
}
