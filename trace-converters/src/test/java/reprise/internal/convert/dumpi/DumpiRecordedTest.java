package reprise.internal.convert.dumpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import reprise.internal.convert.dumpi.CallReader.Encoding;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;
import reprise.internal.trace.Trace;

/** Real traces, against counts that were taken from the output of DUMPI's own dumpi2ascii. */
class DumpiRecordedTest {
    @Test
    void bundledTracesGiveTheReferenceCounts() throws IOException {
        check(Fixtures.bundled("features-8"));
        check(Fixtures.bundled("features-nostatus-6"));
    }

    @Test
    void corpusGivesTheReferenceCounts() throws IOException {
        for (String part : List.of("traces/public/dumpi", "traces/recorded/dumpi")) {
            for (Path folder : Fixtures.list(Fixtures.corpus(part))) {
                if (Files.isDirectory(folder)) {
                    check(folder);
                }
            }
        }
    }

    @Test
    void textGivesTheSameEventsAsBinary() {
        try (Trace text = Fixtures.read(Fixtures.corpus("traces/recorded/dumpi/features-8-ascii"));
                Trace binary = Fixtures.read(Fixtures.bundled("features-8"))) {
            for (int rank = 0; rank < 8; rank++) {
                assertThat(Fixtures.events(text, rank).stream().map(DumpiRecordedTest::describe))
                        .isEqualTo(Fixtures.events(binary, rank).stream()
                                .map(DumpiRecordedTest::describe)
                                .toList());
            }
            assertThat(text.notes()).isEqualTo(binary.notes());
        }
    }

    @Test
    void everyRecordTypeDecodesAsTheReferencePrintsIt() {
        Path folder = Fixtures.corpus("formats/dumpi-all-records");
        List<String> binary = decode(folder.resolve("all-records-0000.bin"), Encoding.BINARY);
        assertThat(binary)
                .containsExactlyElementsOf(decode(folder.resolve("all-records-0000.dumpi2ascii"), Encoding.TEXT));
        // 294 ids, less the three that start no record.
        assertThat(binary.stream()
                        .map(line -> line.substring(0, line.indexOf(' ')))
                        .distinct())
                .hasSize(291);
    }

    @Test
    void mpichNullSourcesAreNotWildcards() {
        try (Trace trace = Fixtures.read(Fixtures.corpus("traces/recorded/dumpi/features-mpich-6"))) {
            // Each of the six ranks has one such MPI_Irecv, with tag 9.
            assertThat(Fixtures.notes(trace)).anyMatch(note -> note.endsWith("MPI_PROC_NULL (6)"));
            assertThat(Fixtures.events(trace, 0)).noneMatch(event -> event.kind == EventKind.RECEIVE && event.tag == 9);
        }
    }

    @Test
    void collectivesHaveTheProgramsSizes() {
        try (Trace trace = Fixtures.read(Fixtures.bundled("features-8"))) {
            // Rank 1 is the root. Rank i has 5 i ints in the uneven calls, and (1 + i) % 4 x 10 for rank 1 in
            // alltoallv.
            List<Event> world = Fixtures.events(trace, 1).stream()
                    .filter(event -> event.kind == EventKind.COLLECTIVE && event.communicator == 0)
                    .toList();
            assertThat(first(world, Operation.GATHERV).sizes).containsExactly(0, 20, 40, 60, 80, 100, 120, 140);
            assertThat(first(world, Operation.SCATTERV).bytes).isEqualTo(20);
            assertThat(first(world, Operation.REDUCE_SCATTER).bytes).isEqualTo(5 * 8);
            assertThat(first(world, Operation.ALLTOALLV).sizes).hasSize(16).startsWith(40, 80, 120, 0);
            assertThat(first(world, Operation.ALLTOALLW).sizes).startsWith(10 * 4, 20 * 8, 30 * 4, 0);
            assertThat(world.stream()
                            .filter(event -> event.has(Event.IN_PLACE))
                            .map(event -> event.callName() + " " + event.bytes))
                    .containsExactly("allgather 128", "allgatherv 20", "alltoall 192", "gather 64");
        }
    }

    private static Event first(List<Event> events, Operation operation) {
        return events.stream()
                .filter(event -> event.operation == operation)
                .findFirst()
                .orElseThrow();
    }

    private static void check(Path folder) throws IOException {
        String expected = Files.readString(folder.resolve("expected.json")).replaceAll("\\s", "");
        try (Trace trace = Fixtures.read(folder)) {
            Map<String, Long> calls = new TreeMap<>();
            List<String> matrix = new ArrayList<>(List.of("src,dst,messages,bytes"));
            long[] unreceived = new long[trace.ranks()];
            for (int rank = 0; rank < trace.ranks(); rank++) {
                Map<Integer, long[]> row = new TreeMap<>();
                Set<Integer> open = new HashSet<>();
                for (Event event : Fixtures.events(trace, rank)) {
                    if (event.kind == EventKind.SEND) {
                        long[] cell = row.computeIfAbsent(event.peer, peer -> new long[2]);
                        cell[0]++;
                        cell[1] += event.bytes;
                        unreceived[event.peer]++;
                    } else if (event.kind == EventKind.RECEIVE) {
                        unreceived[rank]--;
                    } else if (event.kind == EventKind.COLLECTIVE && !event.operation.implied()) {
                        calls.merge('"' + event.callName() + '"', 1L, Long::sum);
                    }
                    if (event.kind == EventKind.WAIT) {
                        assertThat(open.remove(event.request)).isTrue();
                    } else if (event.kind != EventKind.COMPUTE) {
                        open.add(event.request);
                    }
                }
                for (Map.Entry<Integer, long[]> cell : row.entrySet()) {
                    matrix.add(rank + "," + cell.getKey() + "," + cell.getValue()[0] + "," + cell.getValue()[1]);
                }
            }
            assertThat(matrix).as("%s", folder).isEqualTo(Files.readAllLines(folder.resolve("p2p.csv")));
            assertThat(unreceived).as("%s", folder).containsOnly(0);
            assertThat(expected)
                    .contains("\"ranks\":" + trace.ranks() + ",")
                    .contains("\"format\":\"" + trace.origin().format() + '"')
                    .containsPattern(Pattern.quote("\"collective_calls\":"
                            + calls.toString().replace('=', ':').replace(" ", "")));
        }
    }

    private static String describe(Event e) {
        return List.of(e.kind, e.call, e.operation, e.flags, e.gapNs, e.startNs, e.durationNs, e.communicator) + " "
                + List.of(e.peer, e.tag, e.bytes, e.elements, e.request) + Arrays.toString(e.sizes);
    }

    private static List<String> decode(Path file, Encoding encoding) {
        List<String> calls = new ArrayList<>();
        var call = new Call();
        CallReader.read(file, encoding, reader -> {
            while (reader.next(call)) {
                var text = new StringBuilder(call.layout.name() + " "
                        + List.of(call.wallStartNs, call.wallEndNs, call.cpuStartNs, call.cpuEndNs));
                for (Layout.Argument argument : call.layout.arguments()) {
                    if (argument.field() != Field.UNUSED && argument.type() != Layout.Type.STATUS) {
                        text.append(' ').append(argument.name()).append('=');
                        text.append(
                                argument.depth() == 0
                                        ? call.get(argument.field())
                                        : Arrays.toString(
                                                call.list(argument.field()).toArray()));
                    }
                }
                for (int i = 0; call.hasStatus(i); i++) {
                    text.append(List.of(call.statusSource(i), call.statusTag(i), call.statusCancelled(i)));
                }
                calls.add(text.toString());
            }
        });
        return calls;
    }
}
