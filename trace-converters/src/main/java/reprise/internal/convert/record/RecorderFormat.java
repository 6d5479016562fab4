package reprise.internal.convert.record;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.base.Parallel;
import reprise.internal.base.Progress;
import reprise.internal.base.Shell;
import reprise.internal.convert.reader.TraceFormat;
import reprise.internal.trace.Hosts;
import reprise.internal.trace.Origin;
import reprise.internal.trace.Site;
import reprise.internal.trace.Trace;
import reprise.internal.trace.TraceBuilder;
import reprise.internal.trace.view.TraceWindow;

/** The files that Reprise's recorder writes, one for each rank. Any of them stands for all in its folder. */
public final class RecorderFormat implements TraceFormat {
    /** As {@link Origin#format}. */
    public static final String NAME = "reprise";

    /** The stored trace that takes the place of a folder's rank files. */
    public static final String STORED = "trace.arrow";

    private static final String ENDING = ".reprise";

    @Override
    public String description() {
        return "the files of Reprise's recorder (rank-0" + ENDING + ")";
    }

    @Override
    public boolean claims(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(ENDING) && Pattern.matches("rank-[0-9]+\\" + ENDING, name);
    }

    @Override
    public List<Path> find(Path folder, List<Path> entries) {
        for (Path entry : entries) {
            if (claims(entry)) {
                return entries.contains(folder.resolve(STORED)) ? List.of() : List.of(entry);
            }
        }
        return List.of();
    }

    @Override
    public Trace read(Path entry, Progress progress) {
        var addresses = new ConcurrentHashMap<Address, Address>();
        Survey first = survey(entry, 0, addresses);
        int ranks = first.defined.ranks;
        try (Progress.Task task = progress.start("Reading ranks", 2L * ranks)) {
            for (int rank = 1; rank < ranks; rank++) {
                fileOf(entry, rank);
            }
            List<Survey> surveys = Parallel.map(ranks, rank -> {
                Survey survey = rank == 0 ? first : survey(entry, rank, addresses);
                if (survey.defined.ranks != ranks) {
                    throw InputException.in(
                            survey.file,
                            "is from a run of " + survey.defined.ranks + " ranks, and rank 0's file from one of "
                                    + ranks);
                }
                task.advance(1);
                return survey;
            });
            try (var builder = new TraceBuilder(ranks)) {
                var groups = new Groups(surveys, builder);
                Timing timing = Timing.choose(surveys, builder.notes());
                Map<Address, Site> sites = Symbols.resolve(addresses.keySet(), builder.notes());
                Parallel.forEach(ranks, rank -> {
                    new RankConverter(surveys.get(rank), groups, sites, timing, builder).run();
                    task.advance(1);
                });
                builder.hosts(Hosts.of(
                        surveys.stream().map(survey -> survey.defined.host).toList()));
                return consistent(builder.build(origin(surveys, timing)), surveys);
            }
        }
    }

    private static Path fileOf(Path entry, int rank) {
        Path file = entry.resolveSibling("rank-" + rank + ENDING);
        if (!Files.isRegularFile(file)) {
            throw InputException.in(
                    file,
                    "is missing, so rank " + rank
                            + " was not recorded; every node must see this folder and the recorder's library");
        }
        return file;
    }

    private static Survey survey(Path entry, int rank, ConcurrentHashMap<Address, Address> addresses) {
        var survey = new Survey(fileOf(entry, rank), addresses);
        if (survey.defined.rank != rank || rank >= survey.defined.ranks) {
            throw InputException.in(
                    survey.file, "was written by rank " + survey.defined.rank + " of " + survey.defined.ranks);
        }
        return survey;
    }

    private static Origin origin(List<Survey> surveys, Timing timing) {
        Survey first = surveys.get(0);
        Path folder = first.file.toAbsolutePath().normalize().resolveSibling("");
        String library = first.defined
                .library
                .lines()
                .findFirst()
                .orElse("")
                .split(",", 2)[0]
                .replaceAll("\\s+", " ");
        return new Origin(
                folder.getFileName() == null
                        ? "recording"
                        : folder.getFileName().toString(),
                NAME,
                "Reprise's recorder, format " + RankFile.VERSION,
                surveys.stream().map(survey -> survey.file).toList(),
                library.strip(),
                first.defined.command.isEmpty()
                        ? ""
                        : Arrays.stream(first.defined.command.split("\0"))
                                .map(Shell::word)
                                .collect(Collectors.joining(" ")),
                timing.clock());
    }

    /** Of a run that ended early, the part that every rank's file covers. It takes the place of the whole trace. */
    private static Trace consistent(Trace whole, List<Survey> surveys) {
        List<Survey> unfinished =
                surveys.stream().filter(survey -> !survey.defined.finished).toList();
        if (unfinished.isEmpty()) {
            return whole;
        }
        Survey earliest = unfinished.stream()
                .min((a, b) -> Long.compare(a.defined.completeUntilNs, b.defined.completeUntilNs))
                .orElseThrow();
        double endS = (double) earliest.defined.completeUntilNs / 1e9;
        try (whole) {
            if (endS == 0 || whole.events() == whole.ranks()) {
                throw InputException.in(
                        earliest.file,
                        "ends before the run's first message; the disk was full, or the job ended at once");
            }
            Trace part = TraceWindow.cut(whole, 0, endS);
            List<Note> notes = new ArrayList<>(part.notes());
            notes.removeIf(note -> note.code().equals(Note.WINDOW));
            String text = String.format(
                    Locale.ROOT,
                    "the run was killed, its disk was full or a file is cut off, so only its first %.3g s are replayed; ranks stop before MPI_Finalize",
                    endS);
            notes.add(new Note(Note.Kind.SKIPPED, "cut-short", text, unfinished.size()).with("complete_s", endS));
            return part.withNotes(notes);
        }
    }
}
