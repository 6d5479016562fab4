package reprise.internal.cli;

import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;
import reprise.internal.base.AtomicFile;
import reprise.internal.base.Note;
import reprise.internal.base.Outputs;
import reprise.internal.convert.TraceFiles;
import reprise.internal.trace.Trace;
import reprise.internal.trace.TraceSummary;

/** Summarises a trace. */
final class InspectCommand implements Command {
    @Override
    public String usage() {
        return "TRACE [--json] [--matrix FILE.csv]";
    }

    @Override
    public String description() {
        return "Counts a trace's ranks, messages and calls, and lists what its reader skipped or estimated.\n\n"
                + Help.TRACE;
    }

    @Override
    public List<String> examples() {
        return List.of(
                "reprise inspect workloads/traces/lammps-melt-64",
                "reprise inspect run/traces.otf2 --json --matrix traffic.csv");
    }

    @Override
    public List<Option> options() {
        return List.of(
                Flags.json(),
                Flags.value(
                        "matrix",
                        "FILE.csv",
                        "write src, dst, messages and bytes for each pair of ranks with point-to-point traffic"),
                Flags.strict());
    }

    @Override
    public void run(Arguments arguments, Console console) {
        Optional<Path> matrix = arguments.path("matrix");
        try (Trace trace = TraceFiles.open(Path.of(arguments.operand("TRACE")), console.progress())) {
            console.notes(trace.notes());
            TraceSummary summary = TraceSummary.of(trace);
            matrix.ifPresent(file -> writeMatrix(trace, file));
            if (arguments.has("json")) {
                console.json(json(trace, summary));
            } else {
                print(trace, summary, console);
            }
        }
    }

    private static void writeMatrix(Trace trace, Path destination) {
        Outputs.refuseInput(destination, trace.origin().files());
        AtomicFile.write(destination, file -> {
            try (BufferedWriter csv = Files.newBufferedWriter(file)) {
                csv.write("src,dst,messages,bytes\n");
                TraceSummary.traffic(
                        trace,
                        (source, destinationRank, messages, bytes) ->
                                csv.write(source + "," + destinationRank + "," + messages + "," + bytes + "\n"));
            }
        });
    }

    private static Map<String, Object> json(Trace trace, TraceSummary summary) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", trace.origin().name());
        json.put("format", trace.origin().format());
        json.put("producer", trace.origin().producer());
        json.put("ranks", trace.ranks());
        json.put("events", trace.events());
        json.put("communicators", trace.communicators().size());
        json.put("p2p_messages", summary.p2pMessages());
        json.put("p2p_bytes", summary.p2pBytes());
        json.put("rma_bytes", summary.rmaBytes());
        json.put("collective_calls", summary.collectiveCalls());
        json.put("calls", summary.calls());
        json.put("recorded_time_s", summary.recordedS());
        json.put("longest_compute_s", summary.longestComputeS());
        json.put("flops", summary.flops());
        json.put("warnings", trace.notes().stream().map(Note::line).toList());
        return json;
    }

    private static void print(Trace trace, TraceSummary summary, Console console) {
        String producer = trace.origin().producer();
        var facts = new TextTable()
                .row("Trace", trace.origin().name())
                .row("Format", trace.origin().format() + (producer.isEmpty() ? "" : " (" + producer + ")"))
                .row("Ranks", trace.ranks())
                .row("Communicators", trace.communicators().size())
                .row("Events", trace.events())
                .row("Point-to-point messages", summary.p2pMessages())
                .row("Point-to-point bytes", summary.p2pBytes());
        if (summary.rmaBytes() > 0) {
            facts.row("One-sided bytes", summary.rmaBytes());
        }
        facts.row("Recorded time", Double.isNaN(summary.recordedS()) ? "none" : seconds(summary.recordedS()));
        facts.row("Computing, longest rank", seconds(summary.longestComputeS()));
        if (summary.flops() > 0) {
            facts.row("Flops, all ranks", String.format(Locale.ROOT, "%.4g", summary.flops()));
        }
        console.print(facts);
        if (!summary.calls().isEmpty()) {
            var calls = new TextTable("Call", "Count, all ranks");
            summary.calls().forEach(calls::row);
            console.println("");
            console.print(calls);
        }
    }

    private static String seconds(double timeS) {
        return String.format(Locale.ROOT, "%.6f s", timeS);
    }
}
