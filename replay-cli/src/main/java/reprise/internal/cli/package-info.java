/** The {@code reprise} command: one small class for each subcommand, and the frame that they share. */
@NullMarked
package reprise.internal.cli;

import org.jspecify.annotations.NullMarked;
