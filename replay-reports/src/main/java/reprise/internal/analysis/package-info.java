/** Runs the replays that a question needs, and reduces their results to slowdowns, efficiencies and rankings. */
@NullMarked
package reprise.internal.analysis;

import org.jspecify.annotations.NullMarked;
