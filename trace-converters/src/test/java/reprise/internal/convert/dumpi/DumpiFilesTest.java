package reprise.internal.convert.dumpi;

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
import reprise.internal.base.InputException;
import reprise.internal.base.Progress;
import reprise.internal.convert.TraceFiles;
import reprise.internal.trace.Trace;

/** Traces as they lie in users' folders, whole and damaged. */
class DumpiFilesTest {
    private static final String RUN = "run-2026.12.25.15.15.32";

    @TempDir
    Path folder;

    private static int ranks(Path entry) {
        try (Trace trace = TraceFiles.open(entry, Progress.NONE)) {
            return trace.ranks();
        }
    }

    @Test
    void aFolderAMetaFileOrOneRankFileGivesTheWholeTrace() throws IOException {
        Fixtures.copy("features-nostatus-6", folder);
        assertThat(ranks(folder)).isEqualTo(6);
        assertThat(ranks(folder.resolve(RUN + "-0003.bin"))).isEqualTo(6);
        Files.writeString(folder.resolve(RUN + ".meta"), "\uFEFFNumProcs = 6\r\nfileprefix=/gone/other\r\n");
        assertThat(ranks(folder.resolve(RUN + ".meta"))).isEqualTo(6);
        Files.delete(folder.resolve(RUN + ".meta"));
        assertThat(ranks(folder)).isEqualTo(6);
    }

    @Test
    void severalTracesInAFolderAreKeptApart() throws IOException {
        Fixtures.copy("features-nostatus-6", folder);
        Fixtures.copy("features-8", folder);
        TextTrace.write(folder, "", "");
        assertThat(Fixtures.find(folder)).map(DumpiFilesTest::ranks).containsExactly(8, 2, 6);
    }

    @Test
    void missingRanksAreNamed() throws IOException {
        Fixtures.copy("features-nostatus-6", folder);
        Files.delete(folder.resolve(RUN + "-0005.bin"));
        assertThatThrownBy(() -> ranks(folder)).hasMessageContaining("-0005.bin: the file of rank 5 is missing");
        Files.delete(folder.resolve(RUN + ".meta"));
        assertThatThrownBy(() -> ranks(folder)).hasMessageContaining("the run had 6 ranks");
        Files.delete(folder.resolve(RUN + "-0000.bin"));
        assertThatThrownBy(() -> ranks(folder)).hasMessageContaining("-0000.bin: the file of rank 0 is missing");
    }

    @Test
    void aKilledRunIsExplained() throws IOException {
        Fixtures.copy("features-nostatus-6", folder);
        Path file = folder.resolve(RUN + "-0002.bin");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 5000));
        assertThatThrownBy(() -> ranks(folder))
                .hasMessageContaining("-0002.bin: at byte 5000: the file ends without its index");
    }

    @Test
    void textSavedOnWindowsReadsTheSame() throws IOException {
        List<String> clean = TextTrace.brief(TextTrace.read(folder, "Send count=3 datatype=9; Recv"), 0);
        Path file = folder.resolve("run-0000.txt");
        Files.writeString(
                folder.resolve("rank0.log"), "\uFEFF" + Files.readString(file).replace("\n", " \r\n\r\n"));
        Files.delete(file);
        assertThat(TextTrace.brief(Fixtures.read(folder), 0)).hasSize(2).isEqualTo(clean);
    }

    @Test
    void damagedBinaryEndsInAResultOrAPlace() throws IOException {
        Fixtures.copy("features-nostatus-6", folder);
        fuzz(folder.resolve(RUN + "-0001.bin"), "(?s).*\\.bin: at byte \\d+: [^\n]+");
    }

    @Test
    void damagedTextEndsInAResultOrAPlace() throws IOException {
        String calls = "Comm_group group=3; Group_incl group=3 ranks=1,0 newgroup=4; Comm_create group=4 newcomm=4;"
                + "Cart_create oldcomm=4 dims=2,1 newcomm=5; Cart_sub oldcomm=5 remain_dims=1,0 newcomm=6;"
                + "Type_struct lengths=1,2 oldtypes=9,14 newtype=28; Isend count=2 datatype=28 comm=6 request=2;"
                + "Irecv source=-1 request=3; Send dest=-1; Waitany requests=2,3 index=1 status=1,0,0; Wait request=2;"
                + "Alltoallv sendcounts=1,1 sendtype=9 recvcounts=1,1 recvtype=9; Win_create; Put; Win_free";
        TextTrace.write(folder, calls, calls);
        fuzz(folder.resolve("run-0001.txt"), "(?s).*\\.txt:\\d+: [^\n]+");
    }

    private void fuzz(Path file, String place) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        var random = new Random(1);
        int rounds = Integer.getInteger("reprise.fuzz", 200);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            // Overwriting in place makes some file systems flush each time.
            Files.delete(file);
            Files.write(file, damage(whole, random));
            try {
                assertThat(ranks(folder)).isPositive();
            } catch (InputException fault) {
                assertThat(fault.getMessage()).matches(place);
                refused++;
            }
        }
        // Every cut of a binary file is refused, and a sixth of the rounds are cuts.
        assertThat(refused).isGreaterThan(rounds / 8);
    }

    private static byte[] damage(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        int at = random.nextInt(bytes.length - 4);
        switch (random.nextInt(6)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> {
                int other = random.nextInt(bytes.length);
                bytes[at] = whole[other];
                bytes[other] = whole[at];
            }
            case 3 -> System.arraycopy(new byte[] {0x7F, -1, -1, -1}, 0, bytes, at, 4);
            case 4 -> bytes[bytes.length - 1 - random.nextInt(64)] = (byte) random.nextInt();
            default -> {
                // In text, another number for an argument.
                while (at < bytes.length - 2 && bytes[at] != '=') {
                    at++;
                }
                bytes[at + 1] = (byte) ('0' + random.nextInt(10));
            }
        }
        return bytes;
    }
}
