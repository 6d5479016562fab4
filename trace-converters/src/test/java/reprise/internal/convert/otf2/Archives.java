package reprise.internal.convert.otf2;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reprise.internal.base.Progress;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventCursor;
import reprise.internal.trace.Trace;

/** Finds, copies and reads archives for tests. */
final class Archives {
    static final Path ROOT = Path.of(System.getProperty("reprise.root"));
    static final Path FIXTURES = ROOT.resolve("trace-converters/src/test/resources/otf2");

    private Archives() {}

    static Trace read(Path anchor) {
        return new Otf2Format().read(anchor, Progress.NONE);
    }

    static List<Event> events(Trace trace, int rank) {
        List<Event> events = new ArrayList<>();
        EventCursor cursor = trace.cursor(rank);
        for (var event = new Event(); cursor.next(event); event = new Event()) {
            events.add(event);
        }
        return events;
    }

    static List<Path> files(Path folder, String suffix) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    /** Returns the copy's anchor. */
    static Path copy(String fixture, Path into) throws IOException {
        Path from = FIXTURES.resolve(fixture);
        for (Path file : files(from, "")) {
            Path copy = into.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
        return files(into, ".otf2").get(0);
    }
}
