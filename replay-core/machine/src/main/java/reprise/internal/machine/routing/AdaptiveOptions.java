package reprise.internal.machine.routing;

import static reprise.internal.base.settings.Key.optional;
import static reprise.internal.base.settings.Key.usually;

import reprise.internal.base.settings.Keys;
import reprise.internal.base.settings.Setting;

/**
 * The {@code adaptive} section of a machine file.
 *
 * @param biasChunks added to the detour's queue, so that above 0 it favours the minimal path; DGB starts from it
 * @param learningRate the step of DGB's gradient descent
 * @param chunkBytes the unit in which a message is routed when it can take several routes
 * @param chunksInFlight how many of them a NIC routes at a time
 * @param localDetours whether traffic within a dragonfly group may detour through a third router of the group
 */
public record AdaptiveOptions(
        double biasChunks, double learningRate, long chunkBytes, int chunksInFlight, boolean localDetours) {
    public static final Keys KEYS = Keys.of(
            usually(
                    "chunk_size",
                    "32 KiB",
                    "the unit in which a message that can take several routes is routed; at least 64 B"),
            usually("chunks_in_flight", "16", "how many a NIC routes at a time, divided among its messages"),
            usually(
                    "bias",
                    "0",
                    "of UGAL and PAR, and DGB's first, in chunks or packets; above 0 it favours the minimal path"),
            usually("learning_rate", "0.25", "DGB's step"),
            optional(
                    "local_detours",
                    "whether traffic inside a dragonfly group may detour too, as on Slingshot and Aries; true except under Valiant's routings"));

    private static final int MIN_CHUNK_BYTES = 64;

    /** Real routers that detour by load do so within a group too. Valiant's routing, which none runs, does not. */
    public static AdaptiveOptions read(Setting section, RoutingKind routing) {
        section.allow(KEYS);
        Setting chunk = KEYS.in(section, "chunk_size");
        if (chunk.bytes() < MIN_CHUNK_BYTES) {
            throw chunk.error("must be at least " + MIN_CHUNK_BYTES + " B");
        }
        return new AdaptiveOptions(
                KEYS.in(section, "bias").number(),
                KEYS.in(section, "learning_rate").positiveNumber(),
                chunk.bytes(),
                KEYS.in(section, "chunks_in_flight").integer(1, 4096),
                section.get("local_detours")
                        .or(Boolean.toString(routing.detoursByLoad()))
                        .bool());
    }
}
