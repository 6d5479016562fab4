/**
 * Reads OTF2 archives, without the OTF2 library.
 *
 * <p>{@code RecordFile} decodes bytes into records, {@code ThreadCalls} groups a thread's records into MPI calls, and
 * {@code RankReader} merges a rank's threads and has {@code CallWriter} turn the calls into events. {@code Audit} then
 * checks the ranks against each other, and {@code SecondPass} fills in what only all members of a collective know.
 */
@NullMarked
package reprise.internal.convert.otf2;

import org.jspecify.annotations.NullMarked;
