/** Charts as inline SVG. They need no script, print as they show, and use colours that colour-blind readers can tell apart. */
@NullMarked
package reprise.internal.report.chart;

import org.jspecify.annotations.NullMarked;
