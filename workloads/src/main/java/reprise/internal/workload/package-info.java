/** Generated traces of the communication patterns that applications and benchmarks are made of. */
@NullMarked
package reprise.internal.workload;

import org.jspecify.annotations.NullMarked;
