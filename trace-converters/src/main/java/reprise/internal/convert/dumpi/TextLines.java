package reprise.internal.convert.dumpi;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.InputException;

/** A file's lines, stripped. Unlike a BufferedReader it limits their length, so that a foreign file cannot fill the heap. */
final class TextLines implements Closeable {
    private static final int MAX_LINE_BYTES = 16 << 20;

    private final InputStream in;
    private byte[] buffer = new byte[16 << 10];
    private int start;
    private int end;
    private long number;

    TextLines(Path file) throws IOException {
        in = Files.newInputStream(file);
    }

    /** The number of the line last read, from 1. */
    long number() {
        return Math.max(1, number);
    }

    @Nullable
    String next() throws IOException {
        int length = 0;
        do {
            for (int at = start + length; at < end; at++) {
                if (buffer[at] == '\n') {
                    return take(at - start, 1);
                }
            }
            length = end - start;
        } while (refill());
        return length == 0 ? null : take(length, 0);
    }

    private String take(int length, int terminator) {
        String line = new String(buffer, start, length, StandardCharsets.UTF_8);
        start += length + terminator;
        return (number++ == 0 ? line.replace("\uFEFF", "") : line).strip();
    }

    private boolean refill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == buffer.length) {
            if (end == MAX_LINE_BYTES) {
                number++;
                throw new InputException("the line is longer than " + (MAX_LINE_BYTES >> 20) + " MiB");
            }
            buffer = Arrays.copyOf(buffer, 2 * end);
        }
        int read = in.read(buffer, end, buffer.length - end);
        end += Math.max(0, read);
        return read > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
