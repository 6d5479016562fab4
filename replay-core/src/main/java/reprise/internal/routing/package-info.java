/** How traffic chooses its way over a topology. */
@NullMarked
package reprise.internal.routing;

import org.jspecify.annotations.NullMarked;
