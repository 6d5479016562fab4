/**
 * Where ranks run. An allocation picks a job's nodes from a pool, and a mapping or a launcher's file seats the ranks on
 * them. {@link reprise.internal.placement.Placements} is the way in.
 */
@NullMarked
package reprise.internal.placement;

import org.jspecify.annotations.NullMarked;
