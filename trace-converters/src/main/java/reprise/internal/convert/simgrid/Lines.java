package reprise.internal.convert.simgrid;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;

/**
 * Splits a file into lines of the form {@code rank action arguments}, and stands for the current one. Reading is most
 * of a short replay, so it passes over the bytes once, takes plain integers as it goes, and allocates nothing for them.
 */
final class Lines {
    /** Room for an alltoallv line on a million ranks. */
    static final int MAX_LINE_BYTES = 16 << 20;

    private static final int FIRST_ARGUMENT = 2;
    private static final int SAFE_DIGITS = 18;
    private static final int LONGEST_WORD = 40;
    private static final long NOT_PLAIN = -1;

    private byte[] buffer = new byte[32 << 10];
    private int[] starts = new int[16];
    private long[] values = new long[16];
    private int words;
    private int actionEnd;
    private long number;
    private boolean stopped;

    /** Hands over each line that is not blank or a comment. An {@link InputException} gains its file and line. */
    void read(Path file, Consumer<Lines> handler) {
        number = 0;
        stopped = false;
        try (InputStream in = open(file)) {
            int held = in.readNBytes(buffer, 0, buffer.length - 1);
            if (held >= 3 && buffer[0] == (byte) 0xEF && buffer[1] == (byte) 0xBB && buffer[2] == (byte) 0xBF) {
                Arrays.fill(buffer, 0, 3, (byte) ' ');
            }
            while (!stopped && held == buffer.length - 1) {
                int rest = keepUnfinished(handleLines(held, handler), held);
                held = rest + in.readNBytes(buffer, rest, buffer.length - 1 - rest);
            }
            buffer[held] = '\n';
            handleLines(held + 1, handler);
        } catch (IOException failure) {
            throw InputException.io(file, failure);
        } catch (InputException problem) {
            throw InputException.atLine(file, number, String.valueOf(problem.getMessage()));
        }
    }

    private static InputStream open(Path file) throws IOException {
        try {
            // In a cold JVM this opens thousands of files faster than a channel does.
            return new FileInputStream(file.toFile());
        } catch (FileNotFoundException vague) {
            return Files.newInputStream(file);
        }
    }

    /** Handles the whole lines among the first bytes of the buffer, and returns where they end. */
    private int handleLines(int held, Consumer<Lines> handler) {
        int limit = held;
        while (limit > 0 && buffer[limit - 1] != '\n') {
            limit--;
        }
        int at = 0;
        while (at < limit && !stopped) {
            number++;
            at = split(at);
            if (words > 0) {
                handler.accept(this);
            }
        }
        return limit;
    }

    private int keepUnfinished(int from, int held) {
        if (from > 0) {
            System.arraycopy(buffer, from, buffer, 0, held - from);
        } else if (buffer.length < MAX_LINE_BYTES) {
            buffer = Arrays.copyOf(buffer, 2 * buffer.length);
        } else {
            number++;
            throw new InputException("the line is longer than " + (MAX_LINE_BYTES >> 20) + " MiB");
        }
        return held - from;
    }

    /** Finds the words of the line that starts here, and returns where the next one starts. */
    private int split(int from) {
        byte[] text = buffer;
        int count = 0;
        for (int at = from; ; at++) {
            int next = text[at];
            if (next == '#') {
                do {
                    next = text[++at];
                } while (next != '\n' && next != '\r');
            } else if (!endsWord(next)) {
                int start = at;
                long value = 0;
                for (; (char) (next - '0') <= 9; next = text[++at]) {
                    value = value * 10 + (next - '0');
                }
                for (; !endsWord(next); next = text[++at]) {
                    value = NOT_PLAIN;
                }
                if (count == starts.length) {
                    starts = Arrays.copyOf(starts, 2 * count);
                    values = Arrays.copyOf(values, 2 * count);
                }
                starts[count] = start;
                values[count++] = at - start > SAFE_DIGITS ? NOT_PLAIN : value;
                actionEnd = count == FIRST_ARGUMENT ? at : actionEnd;
            }
            if (next == '\n') {
                words = count;
                return at + 1;
            }
            if (next == '\r' && !endsWord(text[at + 1])) {
                throw new InputException("lines end in a lone carriage return; save the file with LF or CRLF");
            }
        }
    }

    private static boolean endsWord(int next) {
        return next <= ' ' && (next == ' ' || next == '\n' || next == '\t' || next == '\r');
    }

    /** Passes over the rest of the file. */
    void stop() {
        stopped = true;
    }

    long rank() {
        if (values[0] == NOT_PLAIN || words < FIRST_ARGUMENT) {
            throw new InputException("expected a rank and an action, but the line starts with '" + word(0) + "'");
        }
        return values[0];
    }

    /** The action whose name follows {@code prefix} letters of the second word, if there is one. */
    @Nullable
    Action action(int prefix) {
        return Action.at(buffer, starts[1] + prefix, actionEnd);
    }

    String actionName() {
        return word(1);
    }

    int arguments() {
        return words - FIRST_ARGUMENT;
    }

    /** Checks the number of arguments; {@code form} names them for the message. */
    void expect(int least, int most, String form) {
        if (arguments() < least || arguments() > most) {
            throw new InputException("expected '" + actionName() + (form.isEmpty() ? "" : " ") + form + "', but found "
                    + arguments() + " arguments");
        }
    }

    /** An argument that is a whole number, however it is written: 1500000 or 1.5e+06. */
    long whole(int argument) {
        long value = values[FIRST_ARGUMENT + argument];
        return value != NOT_PLAIN ? value : writtenOtherwise(argument);
    }

    private long writtenOtherwise(int argument) {
        try {
            return decimal(argument).longValueExact();
        } catch (ArithmeticException inexact) {
            throw notA("whole number", argument);
        }
    }

    /** Flops or seconds. */
    double amount(int argument) {
        long value = values[FIRST_ARGUMENT + argument];
        double amount = value != NOT_PLAIN ? (double) value : decimal(argument).doubleValue();
        if (amount < 0 || Double.isInfinite(amount)) {
            throw notA("finite amount of zero or more", argument);
        }
        return amount;
    }

    private BigDecimal decimal(int argument) {
        try {
            var decimal = new BigDecimal(word(FIRST_ARGUMENT + argument));
            // Arithmetic on a vast exponent would take hours.
            if (Math.abs((long) decimal.scale()) > Double.MAX_EXPONENT) {
                throw notA("number in range", argument);
            }
            return decimal;
        } catch (NumberFormatException malformed) {
            throw notA("number", argument);
        }
    }

    private InputException notA(String what, int argument) {
        return new InputException("'" + word(FIRST_ARGUMENT + argument) + "' is not a " + what);
    }

    private String word(int index) {
        int start = starts[index];
        int length = 0;
        while (length < LONGEST_WORD && !endsWord(buffer[start + length])) {
            length++;
        }
        return new String(buffer, start, length, StandardCharsets.UTF_8).replace('\r', ' ')
                + (length == LONGEST_WORD ? "..." : "");
    }
}
