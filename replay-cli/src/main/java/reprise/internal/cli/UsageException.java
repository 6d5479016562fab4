package reprise.internal.cli;

import java.util.Collection;
import java.util.Locale;

/** The command line is wrong: exit status 2. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }

    /** A name that is not among the valid ones, with the nearest of them or else all. */
    static UsageException unknown(String what, String name, Collection<String> valid) {
        String typed = name.toLowerCase(Locale.ROOT);
        String hint = "choose from " + String.join(", ", valid);
        int least = 3;
        for (String candidate : valid) {
            int distance = typed.length() > 3 && candidate.startsWith(typed) ? 1 : distance(typed, candidate);
            if (distance < least) {
                least = distance;
                hint = "did you mean '" + candidate + "'?";
            }
        }
        return new UsageException("unknown " + what + " '" + name + "'; " + hint);
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        java.util.Arrays.setAll(row, j -> j);
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[to.length()];
    }
}
