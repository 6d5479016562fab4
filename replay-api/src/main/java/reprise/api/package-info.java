/**
 * Reprise from Java, and all of it that later releases keep working.
 *
 * <pre>{@code
 * try (Trace trace = Trace.open(Path.of("run/traces.otf2"))) {
 *     Results results = Replay.of(trace, Machine.load("frontier")).placement("random").run();
 *     System.out.println(results.table("collectives"));
 * }
 * }</pre>
 *
 * <p>Every type is immutable, and threads may share it. Bad input raises {@link reprise.api.RepriseException}. Reading
 * or writing Arrow needs the JVM option {@code --add-opens=java.base/java.nio=ALL-UNNAMED}.
 */
@NullMarked
package reprise.api;

import org.jspecify.annotations.NullMarked;
