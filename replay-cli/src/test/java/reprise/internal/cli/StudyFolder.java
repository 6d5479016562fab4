package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.StreamSupport;

/** A folder with a study file in it, for the study command's tests. */
record StudyFolder(Path root) {
    /**
     * Two applications whose times can be worked out by hand. On a star with no latency, "wire" sends 1 MB there and
     * back, so it takes 2 MB / bandwidth, and "cpu" computes for 1 ms.
     */
    static final String START = """
            applications:
              - {name: wire, weight: 3, generate: {pattern: ping-pong, ranks: 2, iterations: 1, bytes: 1 MB}}
              - {name: cpu, generate: {pattern: barrier, ranks: 2, iterations: 1, compute: 1 ms}}
            reference:
              name: old
              machine: &star {topology: {kind: star, nodes: 4}, links: {bandwidth: 1 GB/s}}
            """;

    /** Speed-ups of 2 and 32 for A, and of 4 and 1 for B. */
    static final String TWO_BIDS = START + """
            bids:
              - {name: A, machine: *star, set: {links.bandwidth: 2 GB/s, node.compute_speed: 32}, price: 10}
              - {name: B, machine: *star, set: {links: {bandwidth: 4 GB/s}}, price: 8}
            """;

    Path file() {
        return root.resolve("study.yaml");
    }

    Path out() {
        return root.resolve("out");
    }

    StudyFolder write(String name, String text) {
        try {
            Files.writeString(root.resolve(name), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return this;
    }

    Run run(String study, Object... options) {
        write("study.yaml", study);
        List<Object> words = new ArrayList<>(List.of("study", file(), "-o", out()));
        words.addAll(List.of(options));
        return Run.reprise(words.toArray());
    }

    /** The result of a run that must succeed. */
    JsonNode json(String study, Object... options) {
        List<Object> words = new ArrayList<>(List.of(options));
        words.add("--json");
        Run run = run(study, words.toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return run.json();
    }

    /** The one row of a table that has these keys and values, given in turn. */
    static JsonNode row(JsonNode result, String table, String... keysAndValues) {
        List<JsonNode> rows =
                StreamSupport.stream(result.path(table).spliterator(), false).toList();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            String key = keysAndValues[i];
            String value = keysAndValues[i + 1];
            rows = rows.stream()
                    .filter(row -> row.path(key).asText().equals(value))
                    .toList();
        }
        assertThat(rows).as(result.path(table).toString()).hasSize(1);
        return rows.get(0);
    }

    /** The page and the CSV files of an output folder, by name. */
    static Map<String, String> texts(Path folder) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (var files = Files.newDirectoryStream(folder, "*.{csv,html}")) {
            for (Path file : files) {
                texts.put(String.valueOf(file.getFileName()), Files.readString(file));
            }
        }
        assertThat(texts).containsKeys("report.html", "scores.csv");
        return texts;
    }
}
