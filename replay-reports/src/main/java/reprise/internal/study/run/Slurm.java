package reprise.internal.study.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reprise.internal.base.AtomicFile;
import reprise.internal.base.InputException;

/**
 * Runs a study as a job array, each task of which is one shard, and a job that merges the store once they have all
 * ended, well or not. Tasks share nothing but the file system, and are judged by their result files alone.
 *
 * @param launcher the {@code reprise} that the nodes are to run
 * @param arrayTasks the most tasks that the array may have
 * @param sbatchOptions passed to sbatch for both jobs, each as one word
 */
public record Slurm(Path launcher, int arrayTasks, List<String> sbatchOptions) {
    private static final Pattern JOB_ID = Pattern.compile("(?m)^(\\d+)(;.*)?$");

    /** The two jobs' ids, and the array's tasks that had anything to do. */
    public record Submission(String arrayJob, String mergeJob, int arrayTasks, Path folder) {}

    /** Submits the shards that hold any of {@code missing}, of which there must be one. */
    public Submission submit(Plan plan, List<Task> missing, Path output, boolean strict) {
        int count = Math.min(arrayTasks, plan.tasks().size());
        Set<String> keys = new HashSet<>();
        var store = new Store(output);
        for (Task task : missing) {
            keys.add(task.key());
            store.forgetFailure(task);
        }
        List<Integer> busy = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            if (new Shard(number, count).of(plan.tasks()).stream().anyMatch(task -> keys.contains(task.key()))) {
                busy.add(number);
            }
        }
        Path folder = output.toAbsolutePath().resolve("slurm");
        if (folder.toString().contains("\\")) {
            throw InputException.in(
                    output, "Slurm cannot write logs under a path with a backslash; choose another folder");
        }
        String command = "exec " + quoted(launcher) + " study "
                + quoted(plan.file().inputs().studyFile()) + " -o " + quoted(output);
        write(folder.resolve("replays.sh"), command + " --shard \"$SLURM_ARRAY_TASK_ID/" + count + "\"");
        write(folder.resolve("merge.sh"), command + " --merge" + (strict ? " --strict" : ""));
        String array = sbatch(folder, "--array=" + ranges(busy), "replays.sh", "replays-%A_%a.log");
        try {
            return new Submission(
                    array,
                    sbatch(folder, "--dependency=afterany:" + array, "merge.sh", "merge-%j.log"),
                    busy.size(),
                    folder);
        } catch (InputException refused) {
            throw new InputException(
                    refused.getMessage() + "; the replays were submitted as job " + array
                            + ", so run the study with --merge when that has ended",
                    refused);
        }
    }

    /** No text of the user's stands in an #SBATCH line, and elsewhere only between single quotes. */
    private static void write(Path script, String command) {
        AtomicFile.writeString(
                script,
                String.join(
                        "\n",
                        "#!/bin/sh",
                        "#SBATCH --job-name=reprise-study",
                        "#SBATCH --ntasks=1",
                        "set -e",
                        "cd " + quoted(Path.of("")),
                        command,
                        ""));
    }

    static String quoted(Path path) {
        return "'" + path.toAbsolutePath().toString().replace("'", "'\\''") + "'";
    }

    /** Such as "1-3,7". */
    static String ranges(List<Integer> rising) {
        var text = new StringJoiner(",");
        int first = 0;
        for (int i = 0; i < rising.size(); i++) {
            if (i + 1 == rising.size() || rising.get(i + 1) != rising.get(i) + 1) {
                text.add(i == first ? "" + rising.get(i) : rising.get(first) + "-" + rising.get(i));
                first = i + 1;
            }
        }
        return text.toString();
    }

    private String sbatch(Path folder, String option, String script, String log) {
        // Slurm expands patterns in the whole of a log's path, even in the working folder before a relative one.
        String logs = "--output=" + folder.toString().replace("%", "%%") + "/" + log;
        List<String> words = new ArrayList<>(List.of("sbatch", logs));
        words.addAll(sbatchOptions);
        words.addAll(List.of("--parsable", option, script));
        try {
            Process process = new ProcessBuilder(words)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            Matcher id = JOB_ID.matcher(said);
            if (process.waitFor() != 0 || !id.find()) {
                throw new InputException(
                        "sbatch did not take " + folder.resolve(script) + ": " + said.replaceAll("\\s*\n\\s*", "; "));
            }
            return id.group(1);
        } catch (IOException failure) {
            throw new InputException(
                    "sbatch could not be run; --slurm needs it on the PATH, as on a login node", failure);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", interrupted);
        }
    }
}
