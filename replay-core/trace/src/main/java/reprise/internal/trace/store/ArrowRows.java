package reprise.internal.trace.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import reprise.internal.trace.Column;
import reprise.internal.trace.Event;
import reprise.internal.trace.store.ArrowWindows.Window;

/**
 * The rows of an Arrow file. Another core decodes the next window of them while this one is read. A fault in that window
 * comes to light only in its turn, so the message is the same however the threads fall.
 */
final class ArrowRows implements RowLoader.Source {
    private final ArrowWindows windows;
    private final ExecutorService decoder = Executors.newSingleThreadExecutor(task -> {
        var thread = new Thread(task, "reprise-decoder");
        thread.setDaemon(true);
        return thread;
    });

    private Window window = new Window();
    private @Nullable Future<Window> ahead;
    private int row;

    ArrowRows(Path file) throws IOException {
        windows = new ArrowWindows(file);
    }

    @Override
    public Map<String, String> metadata() throws IOException {
        return windows.metadata();
    }

    @Override
    public long next(Event event) throws IOException {
        if (row == window.rows && !nextWindow()) {
            return RowLoader.END;
        }
        Column.load(window.table, row, event);
        event.sizes = window.sizes[row];
        return window.ranks[row++];
    }

    /** The decoder closes the file, once it has stopped reading the memory that this frees. */
    @Override
    public void close() throws IOException {
        Future<Window> closed = decoder.submit(() -> {
            windows.close();
            return window;
        });
        decoder.shutdown();
        await(closed);
    }

    private boolean nextWindow() throws IOException {
        Window spare = window;
        window = ahead == null ? windows.next(new Window()) : await(ahead);
        ahead = decoder.submit(() -> windows.next(spare));
        row = 0;
        return window.rows > 0;
    }

    private static Window await(Future<Window> task) throws IOException {
        try {
            return task.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", interrupted);
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            if (failure.getCause() instanceof RuntimeException problem) {
                throw problem;
            }
            throw new IOException(failure.getCause());
        }
    }
}
