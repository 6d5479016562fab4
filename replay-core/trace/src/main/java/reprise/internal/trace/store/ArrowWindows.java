package reprise.internal.trace.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import reprise.internal.base.InputException;
import reprise.internal.trace.Column;
import reprise.internal.trace.Event;

/**
 * The rows of an Arrow file, one batch in memory at a time. Columns are found by name; others may be there too. Values
 * are copied into plain arrays a window at a time, which is several times as fast as asking Arrow for each.
 */
final class ArrowWindows implements AutoCloseable {
    /** Some rows of one batch. It has none once the file has ended. */
    static final class Window {
        final int[] ranks = new int[WINDOW_ROWS];
        final long[][] table = Column.table(WINDOW_ROWS);
        final long[][] sizes = new long[WINDOW_ROWS][];
        int rows;
    }

    /** The most that one batch may take once decompressed. Ours take about 6 MB. */
    private static final long MAX_BATCH_BYTES = 512L << 20;

    private static final int MAX_NAMES = 1 << 10;
    private static final int WINDOW_ROWS = 1 << 13;

    private final BufferAllocator allocator = new RootAllocator(MAX_BATCH_BYTES);
    private final ArrowFileReader reader;

    private final byte[] bytes = new byte[WINDOW_ROWS];
    private final int[] ints = new int[WINDOW_ROWS];

    private int batchRows;
    private int windowStart;
    private int windowRows;

    ArrowWindows(Path file) throws IOException {
        reader = new ArrowFileReader(FileChannel.open(file), allocator, CommonsCompressionFactory.INSTANCE) {
            @Override
            protected void loadRecordBatch(ArrowRecordBatch batch) {
                try {
                    requireValues(
                            getVectorSchemaRoot().getSchema().getFields(),
                            batch.getNodes().iterator(),
                            batch.getBuffers().iterator(),
                            batch.getBodyCompression().getCodec() != NoCompressionCodec.COMPRESSION_TYPE);
                } catch (IOException failure) {
                    batch.close();
                    throw new UncheckedIOException(failure);
                }
                super.loadRecordBatch(batch);
            }
        };
    }

    Map<String, String> metadata() throws IOException {
        return reader.getVectorSchemaRoot().getSchema().getCustomMetadata();
    }

    @Override
    public void close() throws IOException {
        reader.close();
        allocator.close();
    }

    /** Arrow fills a buffer of numbers with zeros if damage has made it empty, and no checksum would tell. */
    private static void requireValues(
            List<Field> fields, Iterator<ArrowFieldNode> nodes, Iterator<ArrowBuf> buffers, boolean compressed)
            throws IOException {
        for (Field field : fields) {
            ArrowFieldNode node = nodes.next();
            ArrowType type = field.getType();
            for (int i = 0; i < TypeLayout.getTypeBufferCount(type); i++) {
                ArrowBuf buffer = buffers.next();
                boolean needed = i == 1 && node.getLength() > node.getNullCount();
                if (needed && (buffer.readableBytes() == 0 || (compressed && buffer.getLong(0) == 0))) {
                    throw new IOException("column " + field.getName() + " has no values");
                }
            }
            requireValues(field.getChildren(), nodes, buffers, compressed);
        }
    }

    /** Fills a window with the next rows, and returns it. */
    Window next(Window window) throws IOException {
        window.rows = 0;
        windowStart += windowRows;
        while (windowStart >= batchRows) {
            if (!reader.loadNextBatch()) {
                return window;
            }
            windowStart = 0;
            batchRows = reader.getVectorSchemaRoot().getRowCount();
        }

        windowRows = Math.min(WINDOW_ROWS, batchRows - windowStart);
        slice(filled(Column.RANK, IntVector.class, Column.Type.INT32), Integer.BYTES)
                .asIntBuffer()
                .get(window.ranks, 0, windowRows);
        for (Column column : Column.ALL) {
            if (!column.optional() || reader.getVectorSchemaRoot().getVector(column.label()) != null) {
                copy(column, window);
            }
        }
        window.rows = windowRows;
        return window;
    }

    private void copy(Column column, Window window) throws IOException {
        String name = column.label();
        Column.Type type = column.type();
        long[] longs = window.table[column.ordinal()];
        long[] kinds = window.table[Column.KIND.ordinal()];
        switch (type) {
            case NAME -> readNames(column, kinds, longs);
            case INT32 -> {
                slice(filled(name, IntVector.class, type), Integer.BYTES)
                        .asIntBuffer()
                        .get(ints, 0, windowRows);
                for (int i = 0; i < windowRows; i++) {
                    longs[i] = ints[i];
                }
            }
            case INT64 ->
                slice(filled(name, BigIntVector.class, type), Long.BYTES)
                        .asLongBuffer()
                        .get(longs, 0, windowRows);
            case FLOAT64 ->
                slice(filled(name, Float8Vector.class, type), Long.BYTES)
                        .asLongBuffer()
                        .get(longs, 0, windowRows);
            case LIST -> {
                ListVector lists = vector(name, ListVector.class, type);
                for (int i = 0; i < windowRows; i++) {
                    window.sizes[i] = column.appliesTo(kinds[i]) ? list(lists, windowStart + i) : Event.NO_SIZES;
                }
            }
        }
    }

    /** Names are indices into a dictionary, whose entries are looked up once each, or plain strings. */
    private void readNames(Column column, long[] kinds, long[] longs) throws IOException {
        FieldVector vector = vector(column.label(), FieldVector.class, column.type());
        DictionaryEncoding encoding = vector.getField().getDictionary();
        FieldVector texts =
                encoding == null ? vector : reader.lookup(encoding.getId()).getVector();
        int[] ordinals = new int[encoding == null ? 0 : Math.min(MAX_NAMES, texts.getValueCount())];
        Arrays.fill(ordinals, -1);
        boolean inBytes = encoding != null && vector instanceof TinyIntVector && !column.ofCollectives();
        if (inBytes) {
            slice(filled(column.label(), FieldVector.class, column.type()), Byte.BYTES)
                    .get(bytes, 0, windowRows);
        }
        for (int i = 0; i < windowRows; i++) {
            int at = windowStart + i;
            if (!column.appliesTo(kinds[i])) {
                longs[i] = 0;
            } else if (!inBytes && (encoding == null || vector.isNull(at))) {
                longs[i] = column.parse(vector.getObject(at));
            } else {
                int index = inBytes ? bytes[i] : (int) ((BaseIntVector) vector).getValueAsLong(at);
                if (ordinals[index] < 0) {
                    ordinals[index] = column.parse(texts.getObject(index));
                }
                longs[i] = ordinals[index];
            }
        }
    }

    private static long[] list(ListVector lists, int at) {
        int start = lists.getElementStartIndex(at);
        int end = lists.getElementEndIndex(at);
        if (start == end) {
            return Event.NO_SIZES;
        }
        if (!(lists.getDataVector() instanceof BigIntVector values)) {
            throw RowLoader.wrongType(Column.SIZES.label(), Column.Type.LIST);
        }
        Objects.checkFromToIndex(start, end, values.getValueCount());
        long[] list = new long[end - start];
        for (int i = 0; i < list.length; i++) {
            list[i] = values.get(start + i);
        }
        return list;
    }

    private ByteBuffer slice(FieldVector vector, int width) {
        return vector.getDataBuffer()
                .nioBuffer((long) windowStart * width, windowRows * width)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private <T extends FieldVector> T filled(String name, Class<T> type, Column.Type expected) throws IOException {
        T vector = vector(name, type, expected);
        if (windowStart == 0 && vector.getNullCount() > 0) {
            throw new InputException("column " + name + " has nulls");
        }
        return vector;
    }

    private <T> T vector(String name, Class<T> type, Column.Type expected) throws IOException {
        FieldVector vector = reader.getVectorSchemaRoot().getVector(name);
        if (!type.isInstance(vector)) {
            throw vector == null ? RowLoader.missing(name) : RowLoader.wrongType(name, expected);
        }
        return type.cast(vector);
    }
}
