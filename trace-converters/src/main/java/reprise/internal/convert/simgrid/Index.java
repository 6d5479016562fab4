package reprise.internal.convert.simgrid;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;

/** The file that lists a trace's files, one a line, in the order of their ranks. */
final class Index {
    private static final int HEAD_BYTES = 4096;
    private static final long MAX_BYTES = 256 << 20;

    private Index() {}

    /** The first line that says something, or nothing if the file is not text. */
    static String firstLine(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8);
            for (String line : head.indexOf(0) < 0 ? head.replace('\r', '\n').split("\n") : new String[0]) {
                if (!content(line).isEmpty()) {
                    return content(line);
                }
            }
            return "";
        } catch (IOException unreadable) {
            // A folder of another format's trace may hold anything.
            return "";
        }
    }

    /** Whether the line is a rank and then an action. */
    static boolean isAction(String line) {
        String[] words = line.replace('\t', ' ').split(" ", 2);
        if (words.length < 2 || words[0].isEmpty() || !Character.isDigit(words[0].charAt(0))) {
            return false;
        }
        byte[] name = words[1].strip().split(" ", 2)[0].getBytes(StandardCharsets.UTF_8);
        return Action.at(name, 0, name.length) != null;
    }

    /** Whether the first line has the form that the tracer writes, or else names a file of actions. */
    static boolean isIndex(Path file, String firstLine) {
        if (firstLine.contains("_files/") && firstLine.endsWith(".txt")) {
            return true;
        }
        try {
            Path listed = locate(file, Path.of(firstLine));
            return listed != null && isAction(firstLine(listed));
        } catch (InvalidPathException noPath) {
            return false;
        }
    }

    static List<Path> files(Path index) {
        List<Path> files = new ArrayList<>();
        long number = 0;
        try (BufferedReader lines = Files.newBufferedReader(index)) {
            if (Files.size(index) > MAX_BYTES) {
                throw InputException.in(index, "an index may have at most " + (MAX_BYTES >> 20) + " MiB");
            }
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                number++;
                if (!content(line).isEmpty()) {
                    Path listed = Path.of(content(line));
                    Path file = locate(index, listed);
                    if (file == null) {
                        throw InputException.atLine(index, number, "there is no file " + index.resolveSibling(listed));
                    }
                    files.add(file);
                }
            }
        } catch (InvalidPathException noPath) {
            throw InputException.atLine(index, number, "this line is not a path");
        } catch (CharacterCodingException notText) {
            throw InputException.in(index, "is not UTF-8 text");
        } catch (IOException failure) {
            throw InputException.io(index, failure);
        }
        return files;
    }

    /**
     * The tracer writes paths as seen from the folder of the run, which need not be the index's and may be long gone.
     * The files themselves stay in a folder beside the index.
     */
    private static @Nullable Path locate(Path index, Path listed) {
        Path file = index.resolveSibling(listed);
        int names = listed.getNameCount();
        if (names > 2 && !listed.startsWith("..")) {
            Path beside = index.resolveSibling(listed.subpath(names - 2, names));
            boolean tracersFolder = listed.getName(names - 2).toString().endsWith("_files");
            file = tracersFolder && beside.toFile().isFile() ? beside : file;
        }
        if (file.toFile().isFile()) {
            return file;
        }
        // Or the run's folder was the one above the index's, or is the present one.
        Path folder = index.toAbsolutePath().normalize().resolveSibling("");
        if (names > 1 && folder.endsWith(listed.normalize().getName(0))) {
            Path above = folder.resolveSibling(listed);
            if (above.toFile().isFile()) {
                return above;
            }
        }
        return listed.toFile().isFile() ? listed : null;
    }

    private static String content(String line) {
        String text = (line.startsWith("\uFEFF") ? line.substring(1) : line).strip();
        return text.startsWith("#") ? "" : text;
    }
}
