/** Reads SimGrid's time-independent traces: an index, and text files of one action a line. */
@NullMarked
package reprise.internal.convert.simgrid;

import org.jspecify.annotations.NullMarked;
