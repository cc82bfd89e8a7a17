package dev.troupe.storage.load;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.StructType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Tallies each column. Its report is the tallies of all columns, once for each thread. */
public final class SummarySink implements ReportingSink {
    private final StructType schema;
    private final Reservation memory;
    private final Queue<List<ColumnTally>> finished = new ConcurrentLinkedQueue<>();

    public SummarySink(StructType schema, Reservation memory) {
        this.schema = schema;
        this.memory = memory.child("column statistics");
    }

    /** The tallies of all the rows behind these reports. */
    static List<ColumnTally> merge(StructType schema, List<byte[]> reports) {
        List<ColumnTally> columns = tallies(schema);
        for (byte[] report : reports) {
            try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(report))) {
                while (in.available() > 0) {
                    for (ColumnTally column : columns) {
                        column.merge(in);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return columns;
    }

    @Override
    public BatchSink.Writer newWriter() {
        memory.grow((long) schema.size() * ColumnTally.BYTES);
        List<ColumnTally> columns = tallies(schema);
        return new BatchSink.Writer() {
            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                for (int i = 0; i < columns.size(); i++) {
                    columns.get(i).add(batch.column(i), batch.size());
                }
                return null;
            }

            @Override
            public void finish() {
                finished.add(columns);
            }
        };
    }

    @Override
    public void finish() {}

    @Override
    public byte[] report() {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(report)) {
            for (ColumnTally column : finished.stream().flatMap(List::stream).toList()) {
                column.write(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return report.toByteArray();
    }

    @Override
    public void close() {
        memory.close();
    }

    private static List<ColumnTally> tallies(StructType schema) {
        return schema.types().stream().map(ColumnTally::new).toList();
    }
}
