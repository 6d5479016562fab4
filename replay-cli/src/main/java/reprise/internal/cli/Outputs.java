package reprise.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import reprise.internal.base.InputException;

/** Keeps a command from writing over what it reads. */
final class Outputs {
    private Outputs() {}

    /** Refuses an output that is one of the inputs, such as a trace's {@code origin().files()}, under any name. */
    static void refuseInput(Path output, Collection<Path> inputs) {
        if (!Files.exists(output)) {
            return;
        }
        for (Path input : inputs) {
            try {
                if (Files.exists(input) && Files.isSameFile(output, input)) {
                    throw InputException.in(output, "is an input of this command; write to another file");
                }
            } catch (IOException failure) {
                throw InputException.io(output, failure);
            }
        }
    }
}
