package reprise.internal.convert.dumpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reprise.internal.base.Note;
import reprise.internal.base.Progress;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.Trace;

/** Recorded traces for the tests, and ways to look into what was read. */
final class Fixtures {
    private static final Path ROOT = Path.of(System.getProperty("reprise.root"));

    private Fixtures() {}

    static Path bundled(String name) {
        return ROOT.resolve("trace-converters/src/test/resources/reprise/internal/convert/dumpi")
                .resolve(name);
    }

    static Path corpus(String path) {
        Path found = ROOT.resolveSibling("shared").resolve(path);
        assumeTrue(Files.exists(found), "the corpus of reference traces is not beside this checkout");
        return found;
    }

    static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static void copy(String name, Path folder) throws IOException {
        for (Path file : list(bundled(name))) {
            Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    static List<Path> find(Path folder) {
        return new DumpiFormat().find(folder, list(folder));
    }

    /** Reads the one trace in a folder. */
    static Trace read(Path folder) {
        List<Path> found = find(folder);
        assertThat(found).hasSize(1);
        return new DumpiFormat().read(found.get(0), Progress.NONE);
    }

    static List<Event> events(Trace trace, int rank) {
        List<Event> events = new ArrayList<>();
        EventCursor cursor = trace.cursor(rank);
        for (var event = new Event(); cursor.next(event); event = new Event()) {
            events.add(event);
        }
        return events;
    }

    static List<String> notes(Trace trace) {
        return trace.notes().stream().map(Note::line).toList();
    }
}
