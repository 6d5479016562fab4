package reprise.internal.convert.dumpi;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import reprise.internal.base.InputException;

/** Big-endian numbers from one section of a file, through a buffer. */
final class BinaryInput implements Closeable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final FileChannel channel;
    private final long fileBytes;
    private final ByteBuffer buffer;
    /** The file offset of the buffer's first byte. */
    private long bufferOffset;

    private long sectionEnd;

    BinaryInput(Path file) throws IOException {
        fileBytes = Files.size(file);
        buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, fileBytes)).limit(0);
        channel = FileChannel.open(file);
    }

    long fileBytes() {
        return fileBytes;
    }

    /** Goes to {@code start}, and refuses to read past {@code end}. */
    void section(long start, long end) {
        bufferOffset = start;
        sectionEnd = end;
        buffer.limit(0);
    }

    long offset() {
        return bufferOffset + buffer.position();
    }

    long remaining() {
        return sectionEnd - offset();
    }

    int u8() throws IOException {
        return holding(1).get() & 0xFF;
    }

    int u16() throws IOException {
        return holding(2).getChar();
    }

    int i32() throws IOException {
        return holding(4).getInt();
    }

    long i64() throws IOException {
        return holding(8).getLong();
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
        if (bytes <= buffer.remaining()) {
            buffer.position(buffer.position() + bytes);
        } else {
            section(offset() + bytes, sectionEnd);
        }
    }

    private ByteBuffer holding(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            refill(bytes);
        }
        return buffer;
    }

    private void refill(int bytes) throws IOException {
        bufferOffset = offset();
        buffer.clear().limit((int) Math.max(0, Math.min(buffer.capacity(), sectionEnd - bufferOffset)));
        int read = 0;
        while (buffer.hasRemaining() && read >= 0) {
            read = channel.read(buffer, bufferOffset + buffer.position());
        }
        if (buffer.flip().remaining() < bytes) {
            throw new InputException("the data runs past the end of its section; the file is damaged");
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
