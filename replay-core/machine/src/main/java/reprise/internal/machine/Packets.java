package reprise.internal.machine;

import static reprise.internal.base.settings.Key.usually;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import reprise.internal.base.settings.Keys;
import reprise.internal.base.settings.Setting;
import reprise.internal.machine.topology.Fabric;
import reprise.internal.machine.topology.LinkClass;

/** The {@code packets} section of a machine file, with the buffers of its {@code links}. */
public final class Packets {
    static final Keys KEYS = Keys.of(
            usually("size", "4 KiB", "the payload of a packet, from 16 B to 1 MiB"),
            usually(
                    "congestion_control",
                    "endpoint",
                    "sources slow down for a congested destination; or `none`: full buffers hold back all behind them. Among ranked machines silence is `none`, once another states the key"));

    public static final long USUAL_BUFFER_BYTES = 64 << 10;

    private static final int LEAST_BYTES = 16;
    private static final int MOST_BYTES = 1 << 20;

    private final Fabric fabric;
    private final long sizeBytes;
    private final boolean controlled;
    private final Map<LinkClass, Long> statedBufferBytes = new EnumMap<>(LinkClass.class);

    Packets(Setting section, Setting links, Fabric fabric) {
        this.fabric = fabric;
        section.allow(KEYS);
        Setting size = KEYS.in(section, "size");
        sizeBytes = size.bytes();
        if (sizeBytes < LEAST_BYTES || sizeBytes > MOST_BYTES) {
            throw size.error("must be from " + LEAST_BYTES + " B to 1 MiB");
        }
        controlled = KEYS.in(section, "congestion_control")
                .oneOf("choice", List.of("none", "endpoint"))
                .equals("endpoint");
        for (LinkClass linkClass : LinkClass.values()) {
            Setting buffer = links.get(linkClass.label()).get("buffer").or(links.get("buffer"));
            if (buffer.present()) {
                if (buffer.bytes() < sizeBytes) {
                    throw buffer.error("must hold a packet, and packets.size is " + sizeBytes + " B");
                }
                statedBufferBytes.put(linkClass, buffer.bytes());
            }
        }
    }

    /** The payload of a full packet. */
    public long sizeBytes() {
        return sizeBytes;
    }

    /** Whether sources slow down for a congested destination. A machine that does not say is taken to do so. */
    public boolean controlled() {
        return controlled;
    }

    public boolean statesBuffer(LinkClass linkClass) {
        return statedBufferBytes.containsKey(linkClass);
    }

    /**
     * What the far end of one cable holds for each virtual channel. Unless stated, it is the usual size, or more if it
     * takes that to cover a credit's round trip twice, so that it never limits an idle link.
     */
    public double bufferBytes(LinkClass linkClass) {
        return bufferBytes(linkClass, fabric.bandwidthBytesPerS(linkClass));
    }

    /** The same for a link, with its bonded cables added up. */
    public double bufferBytes(int link) {
        int width = fabric.topology().width(link);
        return width * bufferBytes(fabric.topology().linkClass(link), fabric.bandwidthBytesPerS(link) / width);
    }

    /** The most that a link can carry: its bandwidth, or a buffer in each round trip of a credit if that is less. */
    public double usableBytesPerS(int link) {
        double bytesPerS = fabric.bandwidthBytesPerS(link);
        return statedBufferBytes.isEmpty()
                ? bytesPerS
                : usableBytesPerS(bytesPerS, bufferBytes(link), fabric.latencyS(link));
    }

    /** The same for one sound cable of a class. */
    public double usableBytesPerS(LinkClass linkClass) {
        return usableBytesPerS(
                fabric.bandwidthBytesPerS(linkClass), bufferBytes(linkClass), fabric.latencyS(linkClass));
    }

    private static double usableBytesPerS(double bytesPerS, double bufferBytes, double latencyS) {
        return Math.min(bytesPerS, bufferBytes / (2 * latencyS));
    }

    private double bufferBytes(LinkClass linkClass, double bytesPerS) {
        Long stated = statedBufferBytes.get(linkClass);
        double roundTripBytes = 2 * fabric.latencyS(linkClass) * bytesPerS + sizeBytes;
        return stated != null ? stated : Math.max(USUAL_BUFFER_BYTES, Math.ceil(2 * roundTripBytes));
    }
}
