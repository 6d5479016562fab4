package reprise.internal.convert.dumpi;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import reprise.internal.base.InputException;

/** Big-endian numbers from one section of a file, through a plain array: ByteBuffer's checks slow reading down. */
final class BinaryInput implements Closeable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final FileChannel channel;
    private final long fileBytes;
    private final byte[] buffer;
    private int position;
    private int limit;
    /** The file offset of the buffer's first byte. */
    private long bufferOffset;

    private long sectionEnd;

    BinaryInput(Path file) throws IOException {
        fileBytes = Files.size(file);
        buffer = new byte[(int) Math.min(BUFFER_BYTES, fileBytes)];
        channel = FileChannel.open(file);
    }

    long fileBytes() {
        return fileBytes;
    }

    /** Goes to {@code start}, and refuses to read past {@code end}. */
    void section(long start, long end) {
        bufferOffset = start;
        sectionEnd = end;
        position = 0;
        limit = 0;
    }

    long offset() {
        return bufferOffset + position;
    }

    long remaining() {
        return sectionEnd - offset();
    }

    int u8() throws IOException {
        return buffer[take(1)] & 0xFF;
    }

    int u16() throws IOException {
        int at = take(2);
        return (buffer[at] & 0xFF) << 8 | (buffer[at + 1] & 0xFF);
    }

    int i32() throws IOException {
        int at = take(4);
        return buffer[at] << 24
                | (buffer[at + 1] & 0xFF) << 16
                | (buffer[at + 2] & 0xFF) << 8
                | (buffer[at + 3] & 0xFF);
    }

    long i64() throws IOException {
        return (long) i32() << 32 | Integer.toUnsignedLong(i32());
    }

    /** The length of an array or string, which the rest of the section must have room for. */
    int length() throws IOException {
        int length = i32();
        if (length < 0 || length > remaining()) {
            throw new InputException("a length of " + length + " does not fit in the file, which is damaged");
        }
        return length;
    }

    void skip(int bytes) {
        if (bytes <= limit - position) {
            position += bytes;
        } else {
            section(offset() + bytes, sectionEnd);
        }
    }

    /** Moves past a number, and returns where in the buffer it is. */
    private int take(int bytes) throws IOException {
        if (limit - position < bytes) {
            refill(bytes);
        }
        position += bytes;
        return position - bytes;
    }

    private void refill(int bytes) throws IOException {
        section(offset(), sectionEnd);
        var target = ByteBuffer.wrap(buffer, 0, (int) Math.max(0, Math.min(buffer.length, remaining())));
        int read = 0;
        while (target.hasRemaining() && read >= 0) {
            read = channel.read(target, bufferOffset + target.position());
        }
        limit = target.position();
        if (limit < bytes) {
            throw new InputException("the data runs past the end of its section; the file is damaged");
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
