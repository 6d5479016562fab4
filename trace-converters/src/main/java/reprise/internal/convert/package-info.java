/** Finds out what format a trace is in, and holds what the readers of all formats share. */
@NullMarked
package reprise.internal.convert;

import org.jspecify.annotations.NullMarked;
