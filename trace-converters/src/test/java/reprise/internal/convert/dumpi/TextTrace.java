package reprise.internal.convert.dumpi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Trace;

/**
 * Writes dumpi2ascii text from calls such as {@code "Send dest=1 count=4 datatype=9"}. Arrays are separated by commas,
 * and a status is {@code source,tag,cancelled}. The communicator is the world, and other arguments are 0 or empty, unless
 * given. A call takes 1 us and starts 1 us after the one before, unless {@code at=} gives its start in microseconds.
 */
final class TextTrace {
    private TextTrace() {}

    /** Each rank's calls are separated by semicolons, and put between MPI_Init and MPI_Finalize. */
    static Trace read(Path folder, String... ranks) {
        write(folder, ranks);
        return Fixtures.read(folder);
    }

    static void write(Path folder, String... ranks) {
        for (int rank = 0; rank < ranks.length; rank++) {
            var text = new StringBuilder();
            long us = 0;
            for (String call : ("Init;" + ranks[rank] + ";Finalize").split(";", -1)) {
                if (!call.isBlank()) {
                    us = print(call.strip().split("\\s+", -1), us + 2, text);
                }
            }
            try {
                Files.writeString(folder.resolve(String.format(Locale.ROOT, "run-%04d.txt", rank)), text);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    /** A rank's events in brief, leaving out those that only compute. */
    static List<String> brief(Trace trace, int rank) {
        return Fixtures.events(trace, rank).stream()
                .filter(event -> event.kind != EventKind.COMPUTE)
                .map(TextTrace::brief)
                .toList();
    }

    private static String brief(Event event) {
        String request = event.request == Event.NONE ? "" : " #" + event.request;
        return switch (event.kind) {
            case WAIT -> "wait" + request;
            case COLLECTIVE -> event.callName() + " root " + event.peer + " bytes " + event.bytes;
            case RECEIVE, PROBE -> event.kind.label() + " from " + event.peer + " tag " + event.tag + request;
            default -> event.kind.label() + " peer " + event.peer + " bytes " + event.bytes + request;
        };
    }

    private static long print(String[] words, long defaultUs, StringBuilder text) {
        Map<String, String> given = new HashMap<>(Map.of("comm", "2", "oldcomm", "2", "at", "" + defaultUs));
        for (int i = 1; i < words.length; i++) {
            given.put(words[i].substring(0, words[i].indexOf('=')), words[i].substring(words[i].indexOf('=') + 1));
        }
        Layout layout = Layout.named("MPI_" + words[0]);
        long us = Long.parseLong(given.get("at"));
        text.append(stamp(layout, "entering", us));
        for (Layout.Argument argument : layout.arguments()) {
            String value = given.get(argument.name());
            text.append("int ").append(argument.name());
            if (value == null) {
                text.append(argument.depth() == 0 && argument.type() != Layout.Type.STATUS ? "=0" : "=<IGNORED>");
            } else if (argument.type() == Layout.Type.STATUS) {
                text.append(
                        value.replaceAll("(.*),(.*),(.*)", "=[{bytes=0, cancelled=$3, source=$1, tag=$2, error=0}]"));
            } else {
                text.append(
                        argument.depth() == 0 ? "=" + value : "[" + value.split(",", -1).length + "]=[" + value + "]");
            }
            text.append('\n');
        }
        text.append(stamp(layout, "returning", us + 1));
        return us;
    }

    private static String stamp(Layout layout, String verb, long us) {
        return String.format(
                Locale.ROOT,
                "%s %s at walltime %d.%06d000, cputime 0.000000000 seconds in thread 0.\n",
                layout.name(),
                verb,
                100 + us / 1_000_000,
                us % 1_000_000);
    }
}
