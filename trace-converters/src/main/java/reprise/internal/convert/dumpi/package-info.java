/**
 * Reads DUMPI traces, binary or as dumpi2ascii text.
 *
 * <p>Each rank file is read twice, with the ranks in parallel and one file open on each core. The first reading, {@link
 * RankSurvey}, checks the file and keeps the calls that make groups and communicators. DUMPI stores no members, so
 * {@link Communicators} works them out from all ranks' calls. The second reading, {@link RankConverter}, writes events.
 */
@NullMarked
package reprise.internal.convert.dumpi;

import org.jspecify.annotations.NullMarked;
