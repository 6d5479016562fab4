package reprise.internal.convert.dumpi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import reprise.internal.base.InputException;
import reprise.internal.trace.TraceBuilder;

/** The {@code key=value} file that names a trace's rank files and says how many there are. */
record MetaFile(Path path, List<String> lines) {
    private static final String EXTENSION = ".meta";
    private static final int HEAD_BYTES = 16 << 10;

    static boolean hasName(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).endsWith(EXTENSION);
    }

    static MetaFile read(Path file) {
        String text = new String(head(file), StandardCharsets.UTF_8);
        return new MetaFile(file, text.replace("\uFEFF", "").lines().toList());
    }

    /** A file's first bytes: all of a real .meta, and enough to recognise a rank file. */
    static byte[] head(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(HEAD_BYTES);
        } catch (IOException failure) {
            throw InputException.io(file, failure);
        }
    }

    boolean isDumpi() {
        return lineOf("numprocs") >= 0 || lineOf("fileprefix") >= 0;
    }

    /** What the rank files' names may start with, the likelier first. The folder in the prefix is often long gone. */
    List<String> prefixes() {
        String name = String.valueOf(path.getFileName());
        String stem = name.substring(0, name.length() - EXTENSION.length());
        int line = lineOf("fileprefix");
        String stated = line < 0 ? stem : value(line);
        return List.of(stated.substring(stated.lastIndexOf('/') + 1) + "-", stem + "-");
    }

    int ranks() {
        int line = lineOf("numprocs");
        if (line < 0) {
            throw InputException.in(path, "not a DUMPI .meta file: it has no numprocs= line");
        }
        int ranks = value(line).matches("\\d{1,9}") ? Integer.parseInt(value(line)) : 0;
        if (ranks < 1 || ranks > TraceBuilder.MAX_RANKS) {
            throw InputException.atLine(path, line + 1L, "numprocs must be from 1 to " + TraceBuilder.MAX_RANKS);
        }
        return ranks;
    }

    private int lineOf(String key) {
        for (int i = 0; i < lines.size(); i++) {
            int equals = lines.get(i).indexOf('=');
            if (equals > 0 && lines.get(i).substring(0, equals).strip().equalsIgnoreCase(key)) {
                return i;
            }
        }
        return -1;
    }

    private String value(int line) {
        return lines.get(line).substring(lines.get(line).indexOf('=') + 1).strip();
    }
}
