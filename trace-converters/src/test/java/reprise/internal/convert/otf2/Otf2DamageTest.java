package reprise.internal.convert.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reprise.internal.base.InputException;

/** Damaged archives end in a trace or in one line that names a file. For a longer run, set otf2.fuzz.rounds. */
class Otf2DamageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"synthetic-big-endian-6", "eztrace-blocking-8"})
    void fuzz(String fixture) throws IOException {
        Path anchor = Archives.copy(fixture, folder);
        List<Path> files = Archives.files(folder, "").stream()
                .filter(file -> file.toString().matches(".*\\.(otf2|def|evt)"))
                .toList();
        var random = new Random(2);
        int rounds = Integer.getInteger("otf2.fuzz.rounds", 100);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            Path file = files.get(random.nextInt(files.size()));
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, damage(whole, random));
            try {
                Archives.read(anchor).close();
            } catch (InputException problem) {
                refused++;
                assertThat(problem.getMessage())
                        .as("round %d", round)
                        .startsWith(folder.toString())
                        .hasLineCount(1);
            }
            Files.write(file, whole);
        }
        assertThat(refused).isGreaterThan(rounds / 3);
    }

    @Test
    void aCutOrMissingRankIsNamed() throws IOException {
        Path anchor = Archives.copy("synthetic-big-endian-6", folder);
        Path rank = folder.resolve("traces/3.evt");
        Files.write(rank, Arrays.copyOf(Files.readAllBytes(rank), 5000));
        assertThatThrownBy(() -> Archives.read(anchor))
                .hasMessageStartingWith(rank + ": at byte ")
                .hasMessageContaining("cut short");
        Files.delete(rank);
        assertThatThrownBy(() -> Archives.read(anchor)).hasMessage(rank + ": no such file or folder");
    }

    @ParameterizedTest
    @CsvSource({
        "2, 80, not an OTF2 anchor",
        "8, 1, trace format 1",
        "19, 1, chunk size",
        "28, 2, SCOREP_TRACING_USE_SION=false",
        "28, 3, no event files",
        "29, 2, zlib"
    })
    void anAnchorThatCannotBeReadSaysWhy(int offset, byte value, String cause) throws IOException {
        Path anchor = new MadeArchive(1).write(folder);
        byte[] bytes = Files.readAllBytes(anchor);
        bytes[offset] = value;
        Files.write(anchor, bytes);
        assertThatThrownBy(() -> Archives.read(anchor))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aTraceWithoutMpiIsRefused() throws IOException {
        Path anchor = new MadeArchive(0).call(0, "main", 0, 9).write(folder);
        assertThatThrownBy(() -> Archives.read(anchor)).hasMessageContaining("no MPI ranks");
    }

    private static byte[] damage(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        // Half of the damage goes near the end, where the definitions of groups and communicators are.
        int at = bytes.length - 1 - random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 600));
        switch (random.nextInt(5)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            case 2 -> {
                int other = random.nextInt(bytes.length);
                bytes[at] = whole[other];
                bytes[other] = whole[at];
            }
            case 3 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + 9), (byte) 0xFF);
            default -> { // a huge count, as a compressed number
                Arrays.fill(bytes, at, Math.min(bytes.length, at + 5), (byte) 0x7F);
                bytes[at] = 4;
            }
        }
        return bytes;
    }
}
