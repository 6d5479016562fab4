package reprise.internal.study.run;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import reprise.internal.base.AtomicFile;
import reprise.internal.base.InputException;

/**
 * Results, one file each, named by their task's key. A file appears whole or not at all, so any number of processes
 * can share a store and be killed at any time. One that cannot be understood counts as missing.
 */
public final class Store {
    /** Part of every key. Raise it when {@link Measurement} changes. */
    static final int FORMAT_VERSION = 1;

    private final Path folder;
    private final ObjectMapper json = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);

    /** A result's file. */
    record Entry(int formatVersion, String key, Measurement result) {}

    /** The store of a study's output folder. */
    public Store(Path output) {
        folder = output.resolve("store");
    }

    public Optional<Measurement> result(Task task) {
        Path file = file(task, ".json");
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(json.readValue(Files.readAllBytes(file), Entry.class))
                    .filter(entry -> entry.formatVersion() == FORMAT_VERSION
                            && entry.key().equals(task.key()))
                    .map(Entry::result);
        } catch (JacksonException | CharConversionException damaged) {
            return Optional.empty();
        } catch (IOException failure) {
            throw InputException.io(file, failure);
        }
    }

    void put(Task task, Measurement result) {
        var entry = new Entry(FORMAT_VERSION, task.key(), result);
        AtomicFile.write(file(task, ".json"), file -> Files.write(file, json.writeValueAsBytes(entry)));
        forgetFailure(task);
    }

    /** Why its last attempt failed. This is for the report only, and never keeps a task from running again. */
    Optional<String> failure(Task task) {
        Path file = file(task, ".failed");
        try {
            return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
        } catch (IOException failure) {
            throw InputException.io(file, failure);
        }
    }

    void putFailure(Task task, String cause) {
        AtomicFile.writeString(file(task, ".failed"), cause);
    }

    void forgetFailure(Task task) {
        try {
            Files.deleteIfExists(file(task, ".failed"));
        } catch (IOException failure) {
            throw InputException.io(file(task, ".failed"), failure);
        }
    }

    private Path file(Task task, String ending) {
        return folder.resolve(task.key() + ending);
    }
}
