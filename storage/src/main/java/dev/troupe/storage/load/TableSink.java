package dev.troupe.storage.load;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.stats.TallySink;
import dev.troupe.storage.table.DataFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a table: checks them, tallies them if asked to, and hands them to the sink that writes the files. */
public final class TableSink implements ReportingSink {
    private final Destination.TableRows destination;
    private final ReportingSink files;
    private final TallySink tally;
    private final BatchSink.@Nullable Writer shared;

    public TableSink(Destination.TableRows destination, ReportingSink files, Reservation memory) {
        this.destination = destination;
        this.files = files;
        tally = new TallySink(destination.schema(), memory);
        shared = destination.purpose() == Destination.Purpose.COMPACTION ? files.newWriter() : null;
    }

    /** A load of files whose rows are first held to the columns of {@code table}. */
    public static Load checking(String table, Load files) {
        return new Load() {
            @Override
            public Destination destination() {
                return new Destination.TableRows(
                        table, (Destination.NewFiles) files.destination(), Destination.Purpose.PLAIN);
            }

            @Override
            public void commit(List<byte[]> reports) {
                files.commit(reports.stream().map(TableSink::filesOf).toList());
            }

            @Override
            public void close() {
                files.close();
            }
        };
    }

    /** The same load of a table's rows, which tells {@code count} their number once it has committed. */
    public static Load counting(Load load, LongConsumer count) {
        return new Load() {
            @Override
            public Destination destination() {
                return load.destination();
            }

            @Override
            public void commit(List<byte[]> reports) {
                load.commit(reports);
                Destination.NewFiles files = ((Destination.TableRows) destination()).files();
                count.accept(reports.stream()
                        .flatMap(report -> FileSink.files(files, filesOf(report)).stream())
                        .mapToLong(DataFile::rowCount)
                        .sum());
            }

            @Override
            public void close() {
                load.close();
            }
        };
    }

    /** The part of a report that the sink of the files gave. */
    public static byte[] filesOf(byte[] report) {
        return Arrays.copyOfRange(report, Integer.BYTES, endOfFiles(report));
    }

    /** The part of a report that is the bytes of a {@link dev.troupe.storage.stats.TableTally}. */
    public static byte[] tallyOf(byte[] report) {
        return Arrays.copyOfRange(report, endOfFiles(report), report.length);
    }

    @Override
    public BatchSink.Writer newWriter() {
        RowCheck check = new RowCheck(destination.table(), destination.schema());
        BatchSink.Writer fileWriter = shared != null ? shared : files.newWriter();
        BatchSink.Writer tallyWriter = tally.newWriter();
        return new BatchSink.Writer() {
            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                Batch checked = check.apply(batch);
                if (destination.purpose() == Destination.Purpose.NEW_ROWS) {
                    tallyWriter.write(checked);
                }
                synchronized (fileWriter) {
                    return fileWriter.write(checked);
                }
            }

            @Override
            public void finish() {
                tallyWriter.finish();
                if (shared == null) {
                    fileWriter.finish();
                }
            }
        };
    }

    @Override
    public void finish() {
        if (shared != null) {
            shared.finish();
        }
        tally.finish();
        files.finish();
    }

    @Override
    public byte[] report() {
        byte[] written = files.report();
        byte[] tallied = tally.report();
        return ByteBuffer.allocate(Integer.BYTES + written.length + tallied.length)
                .putInt(written.length)
                .put(written)
                .put(tallied)
                .array();
    }

    @Override
    public void close() {
        try (tally) {
            files.close();
        }
    }

    private static int endOfFiles(byte[] report) {
        return Integer.BYTES + ByteBuffer.wrap(report).getInt();
    }
}
