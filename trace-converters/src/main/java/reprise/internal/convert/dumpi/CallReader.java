package reprise.internal.convert.dumpi;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import reprise.internal.base.InputException;

/** The records of one rank file. Whatever is wrong with them is raised with no place; {@link #read} adds it. */
interface CallReader extends Closeable {
    /** Fills in the next record, or returns false after the last. */
    boolean next(Call call) throws IOException;

    /** The byte offset or line that reading has reached, or where the record just read began. */
    long place();

    /** Complete once the last record is read. */
    FileSummary summary();

    /** The two forms of a rank file. */
    enum Encoding {
        BINARY,
        TEXT;

        InputException fault(Path file, long place, String problem) {
            return this == BINARY
                    ? InputException.atOffset(file, place, problem)
                    : InputException.atLine(file, place, problem);
        }
    }

    /** Opens a file for {@code work}, and gives any fault that it meets the file's name and the place. */
    static void read(Path file, Encoding encoding, Work work) {
        try (CallReader reader = encoding == Encoding.BINARY ? new BinaryReader(file) : new TextReader(file)) {
            try {
                work.on(reader);
            } catch (InputException fault) {
                throw encoding.fault(file, reader.place(), String.valueOf(fault.getMessage()));
            }
        } catch (IOException failure) {
            throw InputException.io(file, failure);
        }
    }

    /** What is done with an open file. */
    interface Work {
        void on(CallReader reader) throws IOException;
    }
}
