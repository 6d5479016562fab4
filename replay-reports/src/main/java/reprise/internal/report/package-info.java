/** The reports of the commands: which tables, charts and sentences each holds, and the files that they go to. */
@NullMarked
package reprise.internal.report;

import org.jspecify.annotations.NullMarked;
