package reprise.internal.cli;

import java.nio.file.Path;
import org.apache.commons.cli.Option;
import reprise.internal.base.Outputs;
import reprise.internal.convert.TraceFiles;
import reprise.internal.report.Words;
import reprise.internal.trace.Trace;

/** The -o of a command that stores a trace. */
record TraceOutput(Path file) {
    static Option option() {
        return Flags.output("FILE", "the file to write: .arrow, which is fastest to replay, or .parquet");
    }

    /** Checks the name before any long work. */
    static TraceOutput from(Arguments arguments) {
        Path file = Path.of(arguments.required("output"));
        if (!TraceFiles.canWrite(file)) {
            throw new UsageException("-o takes a name that ends in .arrow or .parquet, not '" + file + "'");
        }
        return new TraceOutput(file);
    }

    void write(Trace trace, Console console) {
        Outputs.refuseInput(file, trace.origin().files());
        console.notes(trace.notes());
        TraceFiles.write(trace, file, console.progress());
        console.status("Wrote " + file + ": " + Words.count(trace.ranks(), "rank") + ", "
                + Words.count(trace.events(), "event"));
    }
}
