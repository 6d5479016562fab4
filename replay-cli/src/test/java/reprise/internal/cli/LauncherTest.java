package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The release's scripts, laid out as in the tar.gz around a jar that only points to the tests' class path. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    @TempDir
    Path folder;

    private Path link;

    @BeforeEach
    void unpack() throws IOException {
        Path bin = Files.createDirectories(folder.resolve("un packed/bin"));
        for (String script : List.of("reprise", "run-java.sh")) {
            Files.copy(Path.of("src/main/dist/bin", script), bin.resolve(script));
        }
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        Path lib = Files.createDirectory(bin.resolveSibling("lib"));
        new JarOutputStream(Files.newOutputStream(lib.resolve("reprise.jar")), manifest).close();
        link = Files.createSymbolicLink(folder.resolve("link"), bin.resolve("reprise"));
    }

    @Test
    void passesArgumentsAndTheExitStatusThrough() throws Exception {
        assertThat(launch(Map.of(), "inspect", "no  such *"))
                .isEqualTo(new Run(1, "", "reprise: no  such *: no such file or folder\n"));
    }

    @Test
    void aHeapNeedsItsUnit() throws Exception {
        for (String heap : List.of("8", "8GB", "1.5g", "g", "0g")) {
            assertThat(launch(Map.of("REPRISE_HEAP", heap), "--version"))
                    .isEqualTo(new Run(
                            2, "", "reprise: REPRISE_HEAP is '" + heap + "'; expected a size such as 512m or 8g\n"));
        }
    }

    @Test
    void runningOutOfMemoryGivesOneLineOfAdvice() throws Exception {
        // Fugaku has 158,976 nodes with ten links each, so a few numbers for each link outgrow this heap.
        Run run = launch(Map.of("REPRISE_HEAP", "8m"), "machine", "fugaku");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .startsWith("reprise: out of memory")
                .contains("REPRISE_HEAP=1g")
                .hasLineCount(1);
    }

    @Test
    void aMissingJavaIsNamed() throws Exception {
        Run run = launch(Map.of("JAVA_HOME", folder.toString()), "--version");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("no Java found", "JAVA_HOME");
    }

    private Run launch(Map<String, String> variables, String... words) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("sh", link.toString()));
        command.addAll(List.of(words));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(List.of("PATH"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("REPRISE_NO_CDS", "1");
        environment.putAll(variables);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
