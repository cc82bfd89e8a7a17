package dev.troupe.storage.load;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.storage.stats.TallySink;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a table: checks them, tallies them if asked to, and hands them to the sink that writes the files. */
public final class TableSink implements ReportingSink {
    /** A report has the count, the length of the files' report, that report, and the tally. */
    private static final int HEADER = Long.BYTES + Integer.BYTES;

    private final Destination.TableRows destination;
    private final ReportingSink files;
    private final TallySink tally;
    private final BatchSink.@Nullable Writer shared;
    private final LongAdder count = new LongAdder();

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

    /** The same load of a table's rows, which tells {@code count} how many they count for once it has committed. */
    public static Load counting(Load load, LongConsumer count) {
        return new Load() {
            @Override
            public Destination destination() {
                return load.destination();
            }

            @Override
            public void commit(List<byte[]> reports) {
                load.commit(reports);
                count.accept(reports.stream()
                        .mapToLong(report -> ByteBuffer.wrap(report).getLong())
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
        return Arrays.copyOfRange(report, HEADER, endOfFiles(report));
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
        boolean changed = destination.purpose() == Destination.Purpose.CHANGED_ROWS;

        return new BatchSink.Writer() {
            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                Batch checked = check.apply(batch);
                count.add(changed ? sumOfLast(batch) : batch.size());
                if (changed || destination.purpose() == Destination.Purpose.NEW_ROWS) {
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
        return ByteBuffer.allocate(HEADER + written.length + tallied.length)
                .putLong(count.sum())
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

    private static long sumOfLast(Batch batch) {
        LongVector last = (LongVector) batch.column(batch.width() - 1);
        return Arrays.stream(last.values(), 0, batch.size()).sum();
    }

    private static int endOfFiles(byte[] report) {
        return HEADER + ByteBuffer.wrap(report).getInt(Long.BYTES);
    }
}
