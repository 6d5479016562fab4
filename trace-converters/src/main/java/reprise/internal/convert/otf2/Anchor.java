package reprise.internal.convert.otf2;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import reprise.internal.base.InputException;

/** The small file that names an archive and says how its other files are laid out. */
record Anchor(Path file, String version, String creator, long eventChunkBytes, long definitionChunkBytes) {
    private static final byte[] MAGIC = {'O', 'T', 'F', '2', 0};
    private static final int MAGIC_END = 2 + MAGIC.length;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_CREATOR_BYTES = 200;

    static boolean hasMagic(Path file) {
        return hasMagic(head(file, MAGIC_END));
    }

    static Anchor read(Path file) {
        byte[] bytes = head(file, MAX_BYTES);
        if (!hasMagic(bytes)) {
            throw InputException.atOffset(file, 0, "this is not an OTF2 anchor file");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).position(MAGIC_END);
        in.order(bytes[1] == RecordFile.BIG_ENDIAN ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        try {
            in.get(); // the anchor's own format, which only adds fields that a replay does not need
            int traceFormat = in.get();
            String version = in.get() + "." + in.get() + "." + in.get();
            if (traceFormat != 2) {
                throw InputException.atOffset(
                        file,
                        MAGIC_END + 1,
                        "OTF2 " + version + " wrote this in trace format " + traceFormat
                                + "; only format 2 (OTF2 1.1 to 3) can be read");
            }
            long eventChunkBytes = chunkBytes(file, in);
            long definitionChunkBytes = chunkBytes(file, in);
            requirePlainFiles(file, in);
            in.getLong(); // locations
            in.getLong(); // global definitions
            text(in); // machine
            return new Anchor(file, version, text(in), eventChunkBytes, definitionChunkBytes);
        } catch (BufferUnderflowException end) {
            throw InputException.atOffset(file, bytes.length, "the anchor file is cut short");
        }
    }

    /** The anchor's name without its extension, which the archive's other files share. */
    String stem() {
        String name = String.valueOf(file.getFileName());
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    Path globalDefinitions() {
        return file.resolveSibling(stem() + ".def");
    }

    Path events(long location) {
        return file.resolveSibling(stem()).resolve(Long.toUnsignedString(location) + ".evt");
    }

    Path localDefinitions(long location) {
        return file.resolveSibling(stem()).resolve(Long.toUnsignedString(location) + ".def");
    }

    private static boolean hasMagic(byte[] bytes) {
        return bytes.length >= MAGIC_END
                && bytes[0] == RecordFile.CHUNK_MARK
                && (bytes[1] == RecordFile.LITTLE_ENDIAN || bytes[1] == RecordFile.BIG_ENDIAN)
                && Arrays.equals(bytes, 2, MAGIC_END, MAGIC, 0, MAGIC.length);
    }

    private static byte[] head(Path file, int bytes) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(bytes);
        } catch (IOException failure) {
            throw InputException.io(file, failure);
        }
    }

    private static long chunkBytes(Path file, ByteBuffer in) {
        long bytes = in.getLong();
        if (bytes < 256 << 10 || bytes > 16 << 20) {
            throw InputException.atOffset(
                    file,
                    in.position() - Long.BYTES,
                    "a chunk size of " + bytes + " is not between 256 KiB and 16 MiB; the file is damaged");
        }
        return bytes;
    }

    private static void requirePlainFiles(Path file, ByteBuffer in) {
        int offset = in.position();
        int substrate = in.get();
        int compression = in.get();
        if (substrate == 2) {
            throw InputException.in(
                    file,
                    "the archive is packed in SION containers, which cannot be read;"
                            + " record it again with SCOREP_TRACING_USE_SION=false");
        } else if (substrate == 3) {
            throw InputException.in(file, "the tracer was set to write no event files; record the run again");
        } else if (compression == 2) {
            throw InputException.in(
                    file,
                    "the archive is compressed with zlib, which OTF2 dropped in version 3;"
                            + " record it again without compression");
        } else if (substrate != 1 || compression != 1) {
            throw InputException.atOffset(file, offset, "unknown storage or compression; the file is damaged");
        }
    }

    private static String text(ByteBuffer in) {
        int start = in.position();
        int length = 0;
        while (in.get() != 0) {
            length++;
        }
        return StandardCharsets.UTF_8
                .decode(in.slice(start, Math.min(length, MAX_CREATOR_BYTES)))
                .toString();
    }
}
