package reprise.internal.convert.simgrid;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import reprise.internal.base.InputException;
import reprise.internal.base.Progress;
import reprise.internal.convert.TraceFormat;
import reprise.internal.trace.Trace;

/** SimGrid's time-independent traces, as {@code smpirun -trace-ti} writes them. */
public final class SimGridFormat implements TraceFormat {
    @Override
    public String description() {
        return "the index of a SimGrid trace";
    }

    @Override
    public boolean claims(Path file) {
        String first = Index.firstLine(file);
        return Index.isAction(first) || Index.isIndex(file, first);
    }

    @Override
    public List<Path> find(Path folder, List<Path> entries) {
        List<Path> indexes = new ArrayList<>();
        for (Path entry : entries) {
            if (Files.isRegularFile(entry) && Index.isIndex(entry, Index.firstLine(entry))) {
                indexes.add(entry);
            }
        }
        return indexes;
    }

    @Override
    public Trace read(Path index, Progress progress) {
        if (Index.isAction(Index.firstLine(index))) {
            // Taken for a whole trace, one rank's file could replay to a wrong answer.
            throw InputException.in(
                    index, "holds SimGrid actions; name the trace's index, the file that lists this one");
        }
        return new SimGridReader(index, progress).read();
    }
}
