package dev.troupe.storage.load;

import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.storage.files.StagedDirectory;
import dev.troupe.storage.orc.write.OrcFileWriter;
import java.nio.file.Path;
import java.util.List;

/** A write of a query's rows to a user's directory. */
public final class FileLoad implements Load {
    private static final String EMPTY_FILE = "empty";

    private final Destination.NewFiles destination;
    private final StagedDirectory directory;
    private final MemoryBudget budget;

    public FileLoad(Destination.NewFiles destination, StagedDirectory directory, MemoryBudget budget) {
        this.destination = destination;
        this.directory = directory;
        this.budget = budget;
    }

    @Override
    public Destination destination() {
        return destination;
    }

    @Override
    public void commit(List<byte[]> reports) {
        List<String> files = reports.stream().flatMap(FileSink::files).toList();
        if (files.isEmpty()) {
            writeSchemaOnly(directory.workspace().resolve(EMPTY_FILE));
            files = List.of(EMPTY_FILE);
        }
        directory.publish(files, OrcFileWriter.extension(destination.checkedOptions()));
    }

    @Override
    public void close() {
        directory.close();
    }

    private void writeSchemaOnly(Path file) {
        try (Reservation memory = budget.open("write");
                var writer = new OrcFileWriter(file, destination.schema(), destination.checkedOptions(), 0, memory)) {
            writer.finish();
        }
    }
}
