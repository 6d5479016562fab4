package reprise.internal.convert.dumpi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;
import reprise.internal.convert.dumpi.CallReader.Encoding;

/** Files whose names differ only in a last number. That is the rank, which a file's content does not state. */
final class RankFiles {
    private static final Pattern NAME = Pattern.compile("(.*\\D|)(\\d{1,9})((?:\\.[A-Za-z]\\w*)*)");
    private static final Pattern TRACER_NAME = Pattern.compile(".*-\\d{4,9}\\.bin");

    private final String prefix;
    private final String suffix;
    private final int digits;
    private final NavigableMap<Integer, Path> byRank = new TreeMap<>();
    private @Nullable Path duplicate;
    private Encoding encoding = Encoding.BINARY;

    private RankFiles(Matcher name) {
        prefix = name.group(1);
        digits = name.group(2).length();
        suffix = name.group(3);
    }

    /** The sets of DUMPI files among a folder's entries, binary ones first. */
    static List<RankFiles> among(List<Path> entries) {
        Map<String, RankFiles> sets = new LinkedHashMap<>();
        List<Path> sorted = new ArrayList<>(entries);
        sorted.sort(null);
        for (Path entry : sorted) {
            Matcher name = NAME.matcher(String.valueOf(entry.getFileName()));
            // Hidden files, such as the "._" companions that macOS puts in archives, are no part of a trace.
            if (name.matches() && !name.group(1).startsWith(".")) {
                RankFiles set = sets.computeIfAbsent(name.group(1) + "/" + name.group(3), key -> new RankFiles(name));
                if (set.byRank.put(Integer.valueOf(name.group(2)), entry) != null) {
                    set.duplicate = entry;
                }
            }
        }
        List<RankFiles> found = new ArrayList<>();
        for (RankFiles set : sets.values()) {
            Encoding encoding = encodingOf(set.first());
            if (encoding == null && set.size() > 1) {
                encoding = encodingOf(set.byRank.lastEntry().getValue());
            }
            if (encoding != null) {
                set.encoding = encoding;
                found.add(encoding == Encoding.BINARY ? 0 : found.size(), set);
            }
        }
        return found;
    }

    /** How a rank file is encoded; null for any other file. */
    static @Nullable Encoding encodingOf(Path file) {
        if (!Files.isRegularFile(file)) {
            return null;
        }
        boolean named = TRACER_NAME.matcher(String.valueOf(file.getFileName())).matches();
        byte[] head = Files.isReadable(file) ? MetaFile.head(file) : new byte[0];
        if (head.length >= Long.BYTES && ByteBuffer.wrap(head).getLong() == BinaryReader.MAGIC) {
            return Encoding.BINARY;
        }
        if (new String(head, StandardCharsets.ISO_8859_1).contains(TextReader.ENTERING)) {
            return Encoding.TEXT;
        }
        return named ? Encoding.BINARY : null;
    }

    String prefix() {
        return prefix;
    }

    Encoding encoding() {
        return encoding;
    }

    int size() {
        return byRank.size();
    }

    Path first() {
        return byRank.firstEntry().getValue();
    }

    boolean contains(Path file) {
        return byRank.containsValue(file);
    }

    int highestRank() {
        return byRank.lastKey();
    }

    /** The files of ranks 0 to {@code ranks} - 1, which must all be there. */
    List<Path> inRankOrder(int ranks) {
        if (duplicate != null) {
            throw InputException.in(duplicate, "another file beside it has the same rank number; remove one");
        }
        List<Path> files = new ArrayList<>();
        for (int rank = 0; rank < ranks; rank++) {
            Path file = byRank.get(rank);
            if (file == null) {
                String number = String.format(Locale.ROOT, "%0" + digits + "d", rank);
                throw InputException.in(
                        first().resolveSibling(prefix + number + suffix),
                        "the file of rank " + rank + " is missing; only "
                                + byRank.headMap(ranks).size() + " of " + ranks + " rank files are there");
            }
            files.add(file);
        }
        return files;
    }
}
