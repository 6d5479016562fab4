package reprise.internal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the usual commands on tiny inputs, so that the JVM can archive the classes they load. The launcher does this
 * once, in a temporary folder of its own. A command that fails here only starts more slowly later.
 */
final class Rehearsal {
    private static final List<String> COMMAND_LINES = List.of(
            "--help",
            "generate solver --ranks 8 -o @t.arrow",
            "convert @t.arrow -o @t.parquet",
            "inspect @t.parquet",
            "inspect @index.txt --json",
            "replay @index.txt --machine @torus.yaml --baseline none --json",
            "replay @t.arrow --machine dragonfly-1056 --routing dgb -o @report");

    private Rehearsal() {}

    static void run() {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            Files.writeString(folder.resolve("index.txt"), "0.txt\n1.txt\n");
            Files.writeString(folder.resolve("0.txt"), "0 compute 1\n0 isend 1 0 8\n0 waitall 1\n");
            Files.writeString(folder.resolve("1.txt"), "1 recv 0 0 8\n");
            Files.writeString(folder.resolve("torus.yaml"), """
                    topology: {kind: torus, shape: [3, 3]}
                    links: {bandwidth: 1 GB/s, latency: 1 us}
                    node: {flops: 1.0e9}
                    """);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), true, StandardCharsets.UTF_8);
        for (String line : COMMAND_LINES) {
            String[] words = Arrays.stream(line.split(" "))
                    .map(word -> word.replace("@", folder + "/"))
                    .toArray(String[]::new);
            Main.run(words, nowhere, nowhere);
        }
    }
}
