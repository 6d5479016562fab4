package reprise.internal.convert.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;
import reprise.internal.trace.Trace;

/** Archives that the OTF2 library wrote, against the counts that it reads from them (expected.json and p2p.csv). */
class Otf2RecordingsTest {
    @TestFactory
    Stream<DynamicTest> bundledArchives() throws IOException {
        return archivesIn(Archives.FIXTURES);
    }

    @TestFactory
    Stream<DynamicTest> corpus() throws IOException {
        Path corpus = Archives.ROOT.resolve("../shared/traces");
        assumeTrue(Files.isDirectory(corpus), "the corpus of traces is not beside the project");
        return archivesIn(corpus.toRealPath());
    }

    /** The program's blocks are 64 doubles, or (rank + 1) times that where they differ: 512 x 36 = 18,432 in all. */
    @Test
    void ezTraceSizesAreThoseOfTheProgram() {
        try (Trace trace = Archives.read(Archives.FIXTURES.resolve("eztrace-blocking-8/eztrace_log.otf2"))) {
            Map<Operation, Event> first = new HashMap<>();
            Archives.events(trace, 1).stream()
                    .filter(event -> event.kind == EventKind.COLLECTIVE)
                    .forEach(event -> first.putIfAbsent(event.operation, event));
            long[] blocks = LongStream.rangeClosed(1, 8).map(i -> 512 * i).toArray();
            first.forEach((operation, event) -> {
                switch (operation) {
                    case BARRIER -> assertThat(event.bytes).isZero();
                    case GATHERV, SCATTERV, ALLGATHERV -> {
                        assertThat(event.bytes).isEqualTo(1024);
                        assertThat(event.sizes).isEqualTo(blocks);
                    }
                    case ALLTOALLV -> assertThat(event.bytes).isEqualTo(8 * 1024);
                    case REDUCE_SCATTER -> assertThat(event.sizes).containsOnly(18_432 / 8);
                    default -> assertThat(event.bytes).isEqualTo(512);
                }
            });
            assertThat(first).hasSize(13);
            assertThat(trace.notes()).anySatisfy(note -> {
                assertThat(note.kind()).isEqualTo(Note.Kind.SKIPPED);
                assertThat(note.line()).contains("MPI_Scan,").endsWith("(80)");
            });
        }
    }

    /** The clocks of this archive's ranks drift apart by up to 25 us, and its run is 0.458 s by the OTF2 library. */
    @Test
    void gapsAndCallsAddUpToTheRecordedRun() {
        try (Trace trace = Archives.read(Archives.FIXTURES.resolve("synthetic-big-endian-6/traces.otf2"))) {
            for (int rank = 0; rank < trace.ranks(); rank++) {
                List<Event> events = Archives.events(trace, rank);
                long sumNs = events.stream()
                        .mapToLong(event -> event.gapNs + Math.max(0, event.durationNs))
                        .sum();
                assertThat(sumNs).isEqualTo(events.get(events.size() - 1).startNs);
            }
            List<Event> receiver = Archives.events(trace, 1);
            assertThat(receiver.get(receiver.size() - 1).startNs).isBetween(457_950_000L, 458_034_196L);
        }
    }

    private static Stream<DynamicTest> archivesIn(Path folder) throws IOException {
        return Archives.files(folder, ".otf2").stream()
                .map(anchor -> dynamicTest(folder.relativize(anchor).toString(), () -> check(anchor)));
    }

    private static void check(Path anchor) throws IOException {
        String expected = Files.readString(anchor.resolveSibling("expected.json"));
        if (expected.contains("\"replayable\": false")) {
            assertThatThrownBy(() -> Archives.read(anchor))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(expected.contains("EZTrace") ? "with Score-P or DUMPI" : "no MPI ranks");
            return;
        }
        Map<String, Long> numbers = new TreeMap<>();
        for (Matcher field = Pattern.compile("\"(\\w+)\": (\\d+)[,\\s]").matcher(expected); field.find(); ) {
            numbers.put(field.group(1), Long.parseLong(field.group(2)));
        }
        try (Trace trace = Archives.read(anchor)) {
            Map<String, Long> found = new TreeMap<>(Map.of("p2p_messages", 0L, "p2p_bytes", 0L));
            found.put("ranks", (long) trace.ranks());
            List<String> matrix = new ArrayList<>(List.of("src,dst,messages,bytes"));
            Map<Integer, Map<Integer, List<Event>>> collectives = new HashMap<>();
            for (int rank = 0; rank < trace.ranks(); rank++) {
                Map<Integer, long[]> row = new TreeMap<>();
                for (Event event : Archives.events(trace, rank)) {
                    if (event.kind == EventKind.SEND) {
                        found.merge("p2p_messages", 1L, Long::sum);
                        found.merge("p2p_bytes", event.bytes, Long::sum);
                        long[] cell = row.computeIfAbsent(event.peer, peer -> new long[2]);
                        cell[0]++;
                        cell[1] += event.bytes;
                    } else if (event.kind == EventKind.COLLECTIVE && !event.operation.implied()) {
                        found.merge(event.operation.label(), 1L, Long::sum);
                        collectives
                                .computeIfAbsent(event.communicator, number -> new TreeMap<>())
                                .computeIfAbsent(
                                        trace.communicators()
                                                .get(event.communicator)
                                                .indexOf(rank),
                                        index -> new ArrayList<>())
                                .add(event);
                    }
                }
                for (Map.Entry<Integer, long[]> cell : row.entrySet()) {
                    matrix.add(rank + "," + cell.getKey() + "," + cell.getValue()[0] + "," + cell.getValue()[1]);
                }
            }
            assertThat(found).isEqualTo(numbers);
            assertThat(matrix).isEqualTo(Files.readAllLines(anchor.resolveSibling("p2p.csv")));
            collectives.forEach((number, byMember) -> {
                if (!trace.communicators().get(number).inter()) {
                    checkMembersAgree(List.copyOf(byMember.values()));
                }
            });
        }
    }

    private static void checkMembersAgree(List<List<Event>> members) {
        int size = members.size();
        for (int i = 0; i < size; i++) {
            for (int call = 0; call < members.get(0).size(); call++) {
                Event own = members.get(i).get(call);
                for (int j = 0; j < size && own.sizes.length > 0; j++) {
                    Event other = members.get(j).get(call);
                    boolean pairwise = own.operation == Operation.ALLTOALLV || own.operation == Operation.ALLTOALLW;
                    assertThat(own.sizes[j]).isEqualTo(pairwise ? other.sizes[size + i] : other.bytes);
                    if (pairwise) {
                        assertThat(Arrays.stream(own.sizes, 0, size).sum()).isEqualTo(own.bytes);
                    }
                }
                if (!BlockSizes.uneven(own.operation)) {
                    assertThat(own.bytes).isEqualTo(members.get(0).get(call).bytes);
                }
            }
        }
    }
}
