package reprise.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A headless browser for testing reports, with its profile in a test's folder. */
record Chromium(Path program, Path folder) {
    /** Lays each page out at the width of an A4 sheet's text, and lists what a reader would find wrong with it. */
    private static final String INSPECTOR = """
            <body><pre id="found"></pre><script>
            function inspect(frame) {
              const page = frame.contentDocument, found = [];
              if (!page.querySelector('.answer')) found.push('no answer');
              if (page.querySelector('script, img, link, iframe, [src], [href]')) found.push('active content');
              if (/NaN|Infinity/.test(page.body.innerHTML)) found.push('a number that is none');
              if (page.documentElement.scrollWidth > frame.clientWidth) found.push('too wide');
              for (const table of page.querySelectorAll('.table'))
                if (table.scrollWidth > table.clientWidth) found.push('table cut off: ' + table.innerText.slice(0, 40));
              for (const text of page.querySelectorAll('svg text')) {
                const box = text.getBoundingClientRect(), chart = text.closest('svg').getBoundingClientRect();
                if (box.left < chart.left - 1 || box.right > chart.right + 1 || box.bottom > chart.bottom + 1)
                  found.push('label cut off: ' + text.textContent);
              }
              document.getElementById('found').append('[' + (found.join('; ') || 'sound') + ']');
            }
            </script>
            """;

    /** Skips the test if there is none on the PATH. */
    static Chromium orSkip(Path folder) {
        Optional<Path> program = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(bin -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(bin, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), "needs chromium on the PATH");
        return new Chromium(program.get(), folder);
    }

    /** For each page, "[sound]" or its faults in brackets, with the style that it prints in. */
    String inspect(List<Path> pages) throws IOException, InterruptedException {
        var frames = new StringBuilder("<!DOCTYPE html><meta charset=utf-8>" + INSPECTOR);
        for (Path page : pages) {
            String source = Files.readString(page).replace("@media print", "@media all");
            frames.append("<iframe width=680 height=9000 onload=\"inspect(this)\" srcdoc=\"")
                    .append(source.replace("&", "&amp;").replace("\"", "&quot;"))
                    .append("\"></iframe>");
        }
        String dom = run("--dump-dom", Files.writeString(folder.resolve("frames.html"), frames));
        return dom.substring(dom.indexOf("id=\"found\">") + "id=\"found\">".length(), dom.indexOf("</pre>"));
    }

    Path print(Path page) throws IOException, InterruptedException {
        Path pdf = folder.resolve("printed.pdf");
        run("--print-to-pdf=" + pdf, page);
        return pdf;
    }

    private String run(String action, Path page) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + Files.createTempDirectory(folder, "profile"),
                action,
                page.toUri().toString()));
        // Chromium will not start its sandbox as root.
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Path output = folder.resolve("chromium.out");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(browser.waitFor(3, TimeUnit.MINUTES)).as("Chromium ends").isTrue();
        } finally {
            browser.destroyForcibly();
        }
        assertThat(browser.exitValue()).isZero();
        return Files.readString(output);
    }
}
