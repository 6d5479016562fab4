/** Pictures of machines, as SVG with no script, with the load of their links if it is known. */
@NullMarked
package reprise.internal.report.drawing;

import org.jspecify.annotations.NullMarked;
