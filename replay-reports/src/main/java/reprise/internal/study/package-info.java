/** Procurement studies: a file is read, its replays are planned, run and stored, and the bids are scored. */
@NullMarked
package reprise.internal.study;

import org.jspecify.annotations.NullMarked;
