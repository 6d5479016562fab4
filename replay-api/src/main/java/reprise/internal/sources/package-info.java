/** Joins the readers and the generators to the analyses, which know of neither. */
@NullMarked
package reprise.internal.sources;

import org.jspecify.annotations.NullMarked;
