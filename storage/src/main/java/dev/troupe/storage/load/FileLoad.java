package dev.troupe.storage.load;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.storage.files.Staging;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.Split;
import java.util.List;
import java.util.function.Function;

/** A write of a query's rows to a user's directory. */
public final class FileLoad implements Load {
    private final Destination.NewFiles destination;
    private final Staging staging;
    private final Runnable check;
    private final Function<Reservation, FileSink> sinks;
    private final MemoryBudget budget;

    /**
     * @param check fails if the directory has become unfit for the files while they were written
     * @param sinks makes sinks for the destination
     */
    public FileLoad(
            Destination.NewFiles destination,
            Staging staging,
            Runnable check,
            Function<Reservation, FileSink> sinks,
            MemoryBudget budget) {
        this.destination = destination;
        this.staging = staging;
        this.check = check;
        this.sinks = sinks;
        this.budget = budget;
    }

    @Override
    public Destination destination() {
        return destination;
    }

    @Override
    public void commit(List<byte[]> reports) {
        check.run();
        List<DataFile> files = reports.stream()
                .flatMap(report -> FileSink.files(destination, report).stream())
                .toList();
        staging.publish((files.isEmpty() ? writeSchemaOnly() : files)
                .stream().map(file -> file.identity().path()).toList());
    }

    @Override
    public void close() {
        staging.close();
    }

    /** A file of no rows, so that the output can be read. It lies in the partition of NULLs, which keeps those columns too. */
    private List<DataFile> writeSchemaOnly() {
        try (Reservation memory = budget.open("write");
                FileSink sink = sinks.apply(memory)) {
            List<Literal> partition = destination.spec().partitionFields().stream()
                    .map(column -> Literal.nullOf(column.dataType()))
                    .toList();
            sink.open(partition, Split.NO_BUCKET, 0).finish();
            return FileSink.files(destination, sink.report());
        }
    }
}
