package reprise.internal.convert.otf2;

import java.util.concurrent.atomic.LongAdder;
import reprise.internal.base.Notes;

/**
 * What the readers of all ranks share.
 *
 * @param unreceivedBytes the lengths in all send records, less those in all receive records
 */
record Archive(
        Definitions definitions,
        Communicators communicators,
        ParkedSizes parked,
        LongAdder unreceivedBytes,
        Notes notes) {}
