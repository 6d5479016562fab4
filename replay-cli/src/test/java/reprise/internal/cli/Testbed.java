package reprise.internal.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;

/** Inputs, in a test's folder, whose results can be worked out by hand. */
record Testbed(Path folder) {
    /** Three leaves of two nodes, each with one link up. A megabyte takes a millisecond on any link. */
    Path tapered() {
        return write("tapered.yaml", """
                topology: {kind: fat-tree, children: [2, 3], parents: [1, 1]}
                links: {bandwidth: 1 GB/s, latency: 0}
                """);
    }

    /** Ranks 0 and 1 each send a megabyte to ranks 2 and 3, and get one back. */
    Path pingPong() {
        return generate("ping-pong", "--ranks", 4, "--iterations", 1, "--bytes", "1MB");
    }

    Path generate(String pattern, Object... options) {
        Path trace = folder.resolve(pattern + ".arrow");
        var words = new ArrayList<Object>(List.of("generate", pattern, "-o", trace));
        words.addAll(List.of(options));
        Assertions.assertThat(Run.reprise(words.toArray()).status()).isZero();
        return trace;
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
