/** The replays of a study: which there are, what they are stored under, and running them here or under Slurm. */
@NullMarked
package reprise.internal.study.run;

import org.jspecify.annotations.NullMarked;
