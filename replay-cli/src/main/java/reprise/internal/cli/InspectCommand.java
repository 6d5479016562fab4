package reprise.internal.cli;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;
import reprise.internal.convert.TraceFiles;
import reprise.internal.trace.Trace;

/** Summarises a trace. */
final class InspectCommand implements Command {
    @Override
    public String usage() {
        return "TRACE";
    }

    @Override
    public String description() {
        return "Counts a trace's ranks and events.";
    }

    @Override
    public List<String> examples() {
        return List.of("reprise inspect workloads/traces/lammps-melt-64");
    }

    @Override
    public List<Option> options() {
        return List.of(Flags.strict());
    }

    @Override
    public void run(Arguments arguments, Console console) {
        try (Trace trace = TraceFiles.open(Path.of(arguments.operand("TRACE")), console.progress())) {
            console.notes(trace.notes());
            console.print(new TextTable().row("Ranks", trace.ranks()).row("Events", trace.events()));
        }
    }
}
