/** The text that a site's scheduler and fabric tools write: node lists and descriptions of a real network. */
@NullMarked
package reprise.internal.site;

import org.jspecify.annotations.NullMarked;
