package reprise.internal.base;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Something that a result does not take straight from its input. Every output lists its notes.
 *
 * @param code names the matter for scripts, such as "file-io"; it stays when the wording changes
 * @param text what and why, worded so that a count in brackets can follow
 * @param count how many calls or messages it concerns; 0 where counting makes no sense
 * @param figures the numbers behind the text, each named with its unit
 */
public record Note(Kind kind, String code, String text, long count, Map<String, Double> figures) {
    /** The code of the note that a trace's computing times are mostly waiting for a core. */
    public static final String CROWDED_RECORDING = "crowded-recording";

    public static final Comparator<Note> ORDER =
            Comparator.comparing(Note::kind).thenComparing(Note::text);

    /** The code of the note that a trace is only a span of its recording. */
    public static final String WINDOW = "window";

    /** The code of {@link #tolerance}. */
    public static final String TOLERANCE = "tolerance";

    /** A figure: bytes that do move, but whose sizes or peers are estimated. */
    public static final String ESTIMATED_BYTES = "estimated_bytes";

    /** A figure: calls that moved data in the recorded run, of unknown size, and move none in a replay. */
    public static final String LOST_CALLS = "lost_calls";

    /** A figure: the share by which a trace's traffic may be off, as when it was scaled to other ranks. */
    public static final String TRAFFIC_ERROR = "traffic_error";

    /** How far the note departs from the input. All but the last are warnings, which {@code --strict} refuses. */
    public enum Kind {
        /** In the input, but left out of the replay. */
        SKIPPED,
        /** Missing from the input, and filled in. */
        ESTIMATED,
        /** One reading of a trace that allows several. */
        PRESUMED,
        /** A rule of the model that applied. */
        ASSUMED;

        public String label() {
            return (this == PRESUMED ? ASSUMED : this).name().toLowerCase(Locale.ROOT);
        }

        public String severity() {
            return this == ASSUMED ? "notice" : "warning";
        }

        /** The kind that has this label and, unless it is empty, this severity. */
        public static Optional<Kind> of(String label, String severity) {
            return Arrays.stream(values())
                    .filter(kind -> kind.label().equals(label))
                    .filter(kind -> severity.isEmpty() || kind.severity().equals(severity))
                    .max(Comparator.naturalOrder());
        }
    }

    public Note {
        figures = figures.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(figures));
    }

    public Note(Kind kind, String code, String text, long count) {
        this(kind, code, text, count, Map.of());
    }

    public static Note assumed(String code, String text) {
        return new Note(Kind.ASSUMED, code, text, 0);
    }

    public static Note presumed(String code, String text) {
        return new Note(Kind.PRESUMED, code, text, 0);
    }

    /** For a run whose rates were not solved exactly. */
    public static Note tolerance(double share) {
        String text = String.format(
                Locale.ROOT,
                "rates are not exact: the load of a busy link may at times be off by up to %.3g%%; --tolerance 0 is exact",
                100 * share);
        return assumed(TOLERANCE, text).with("share", share);
    }

    /** The same where only crowded links were let off, by at most this share and with their bytes made up afterwards. */
    public static Note deferred(double share) {
        return assumed(
                        TOLERANCE,
                        "rates are not exact: crowded links are solved less often, which in tests moves times by under 0.5%, or under"
                                + " adaptive routing as another seed would; --tolerance 0 is exact")
                .with("share", share);
    }

    /** The same with one more figure. */
    public Note with(String figure, double value) {
        Map<String, Double> more = new TreeMap<>(figures);
        more.put(figure, value);
        return new Note(kind, code, text, count, more);
    }

    public Note withText(String newText) {
        return new Note(kind, code, newText, count, figures);
    }

    public Note withCount(long newCount) {
        return new Note(kind, code, text, newCount, figures);
    }

    /** The same, with its text after a prefix that says what it concerns. */
    public Note about(String prefix) {
        return withText(prefix + text);
    }

    /** A figure, or 0 if the note lacks it. */
    public double figure(String name) {
        return figures.getOrDefault(name, 0.0);
    }

    public boolean isWarning() {
        return kind != Kind.ASSUMED;
    }

    /** One line, such as "skipped: MPI_File_write (12)". */
    public String line() {
        return line(kind.label(), text, count);
    }

    public static String line(String kind, String text, long count) {
        return kind + ": " + text + (count > 0 ? " (" + count + ")" : "");
    }

    /** As a JSON object holds it. */
    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("code", code);
        fields.put("kind", kind.label());
        fields.put("severity", kind.severity());
        fields.put("text", text);
        fields.put("count", count);
        fields.put("figures", figures);
        return fields;
    }
}
