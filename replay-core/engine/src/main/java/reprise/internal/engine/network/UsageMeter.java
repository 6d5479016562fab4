package reprise.internal.engine.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Adds up what crosses the network. */
public final class UsageMeter {
    private static final int SPANS = 128;

    private double totalBytes;
    private double offNodeBytes;
    private double offGroupBytes;
    private double hopBytes;
    private double detouredBytes;

    // The run's length is not known ahead, so the spans double in width whenever it outgrows them.
    private double spanS = 1e-9;
    private final double[] spanBytes = new double[SPANS];
    private final double[] spanDetouredBytes = new double[SPANS];
    private final double[] spanBias = new double[SPANS];

    public UsageMeter() {
        Arrays.fill(spanBias, Double.NaN);
    }

    public void sent(Port source, Port destination, double bytes) {
        totalBytes += bytes;
        offNodeBytes += source.node() == destination.node() ? 0 : bytes;
        offGroupBytes += source.group() == destination.group() ? 0 : bytes;
    }

    public void routed(double nowS, double bytes, double hops, boolean detour, double meanBias) {
        while (nowS >= SPANS * spanS) {
            widenSpans();
        }
        spanBias[span(nowS)] = meanBias;
        carried(nowS, bytes, hops, detour);
    }

    /** Adds bytes to a route that was found at that time, or takes them off it. */
    public void carried(double timeS, double bytes, double hops, boolean detour) {
        int span = span(timeS);
        hopBytes += bytes * hops;
        spanBytes[span] += bytes;
        if (detour) {
            detouredBytes += bytes;
            spanDetouredBytes[span] += bytes;
        }
    }

    private int span(double timeS) {
        return Math.min(SPANS - 1, (int) (timeS / spanS));
    }

    private void widenSpans() {
        spanS *= 2;
        for (int span = 0; span < SPANS; span++) {
            int left = 2 * span;
            boolean kept = left < SPANS;
            spanBytes[span] = kept ? spanBytes[left] + spanBytes[left + 1] : 0;
            spanDetouredBytes[span] = kept ? spanDetouredBytes[left] + spanDetouredBytes[left + 1] : 0;
            spanBias[span] = !kept ? Double.NaN : spanBias[Double.isNaN(spanBias[left + 1]) ? left : left + 1];
        }
    }

    public NetworkUsage usage(double[] linkBytes) {
        int used = SPANS;
        while (used > 0 && spanBytes[used - 1] == 0) {
            used--;
        }
        List<NetworkUsage.RoutingSpan> spans = new ArrayList<>();
        for (int span = 0; span < used; span++) {
            spans.add(new NetworkUsage.RoutingSpan(
                    span * spanS, (span + 1) * spanS, spanBytes[span], spanDetouredBytes[span], spanBias[span]));
        }
        return new NetworkUsage(linkBytes, totalBytes, offNodeBytes, offGroupBytes, hopBytes, detouredBytes, spans);
    }
}
