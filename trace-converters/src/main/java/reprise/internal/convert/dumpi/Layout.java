package reprise.internal.convert.dumpi;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one type of record, in the order of the binary file. They come from records.tsv, whose columns are
 * id, name and arguments as {@code name:type}; {@code -} stands for none, and {@code !} for an id that starts no record.
 */
record Layout(int id, String name, Function function, Argument[] arguments) {
    /** The ids that the footer counts. */
    static final int COUNTED_IDS = 290;

    static final int END_MARK = 293;

    private static final @Nullable Layout[] BY_ID = load();
    private static final Map<String, Layout> BY_NAME = byName();

    /** How one value is stored. */
    enum Type {
        U8,
        U16,
        I32,
        I64,
        STRING,
        STATUS
    }

    /**
     * One argument.
     *
     * @param depth 0 for a value, 1 for an array, 2 for an array of arrays
     * @param rootOnly whether only the root's record has it
     */
    record Argument(String name, Field field, Type type, int depth, boolean rootOnly) {}

    static @Nullable Layout of(int id) {
        return id < BY_ID.length ? BY_ID[id] : null;
    }

    static @Nullable Layout named(String name) {
        return BY_NAME.get(name);
    }

    boolean has(Field field) {
        for (Argument argument : arguments) {
            if (argument.field() == field) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Layout[] load() {
        Map<String, Function> functions = byLowerCaseName(Function.values());
        Map<String, Field> fields = byLowerCaseName(Field.values());
        @Nullable Layout[] layouts = new Layout[END_MARK];
        var rows = new StringTokenizer(table(), "\r\n");
        rows.nextToken();
        while (rows.hasMoreTokens()) {
            String[] columns = rows.nextToken().split("\t", -1);
            if (columns[2].equals("!")) {
                continue;
            }
            String[] words = columns[2].equals("-") ? new String[0] : columns[2].split(" ", -1);
            var arguments = new Argument[words.length];
            for (int i = 0; i < words.length; i++) {
                arguments[i] = argument(words[i], fields);
            }
            // MPIO_Wait and its kin take the same requests as MPI_Wait, and so are the same function.
            String bare = columns[1].substring(columns[1].indexOf('_') + 1).toLowerCase(Locale.ROOT);
            Function otherwise = bare.startsWith("file_") ? Function.FILE_IO : Function.LOCAL;
            int id = Integer.parseInt(columns[0]);
            layouts[id] = new Layout(id, columns[1], functions.getOrDefault(bare, otherwise), arguments);
        }
        return layouts;
    }

    private static String table() {
        try (InputStream in = Objects.requireNonNull(Layout.class.getResourceAsStream("records.tsv"))) {
            return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Argument argument(String word, Map<String, Field> fields) {
        String name = word.substring(0, word.indexOf(':'));
        String notation = word.substring(name.length() + 1).replace("?root", "");
        String element = notation.replace("[]", "");
        Type type = switch (element) {
            case "u8", "op" -> Type.U8;
            case "u16", "comm", "group", "type" -> Type.U16;
            case "i32", "peer", "tag", "req" -> Type.I32;
            case "i64" -> Type.I64;
            case "str" -> Type.STRING;
            case "status" -> Type.STATUS;
            default -> throw new IllegalStateException("records.tsv has the unknown type " + word);
        };
        Field field = type == Type.STRING || type == Type.I64 ? Field.UNUSED : fields.getOrDefault(name, Field.UNUSED);
        return new Argument(name, field, type, (notation.length() - element.length()) / 2, word.endsWith("?root"));
    }

    private static <E extends Enum<E>> Map<String, E> byLowerCaseName(E[] constants) {
        Map<String, E> map = new HashMap<>();
        for (E constant : constants) {
            map.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return map;
    }

    private static Map<String, Layout> byName() {
        Map<String, Layout> map = new HashMap<>();
        for (Layout layout : BY_ID) {
            if (layout != null) {
                map.put(layout.name(), layout);
            }
        }
        return map;
    }
}
