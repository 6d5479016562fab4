/** A report as one offline HTML file: a list of blocks, and the shell and style that they are set in. */
@NullMarked
package reprise.internal.report.page;

import org.jspecify.annotations.NullMarked;
