package dev.troupe.storage.snapshot;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What reading some of a table's rows showed about one column. */
record ColumnSample(Vector values, double nullFraction, double averageBytes, Recurrence recurrence) {
    /** Examines all {@code rows} rows of the reader, and keeps those that {@code chosen} names. */
    static ColumnSample read(BatchSource.Reader reader, DataType type, int rows, BitSet chosen) {
        long[] hashes = new long[rows];
        VectorBuilder sample = VectorBuilder.unreserved(type);
        RowHasher hasher = new RowHasher();
        int done = 0;
        while (reader.poll() instanceof Poll.Ready(Batch batch)) {
            Vector values = batch.column(0);
            System.arraycopy(hasher.hash(List.of(values), batch.size()), 0, hashes, done, batch.size());
            int[] kept = chosen.get(done, done + batch.size()).stream().toArray();
            sample.append(values, kept, kept.length);
            done += batch.size();
        }
        long nulls = Arrays.stream(hashes).filter(hash -> hash == Hashing.NULL).count();
        return new ColumnSample(
                sample.vector(),
                nulls / Math.max(1.0, hashes.length),
                averageBytes(sample.vector(), sample.size()),
                Recurrence.of(hashes, SamplePlan.RUN_ROWS));
    }

    private static double averageBytes(Vector values, int count) {
        return values instanceof BytesVector bytes
                ? IntStream.range(0, count)
                        .filter(row -> !bytes.isNull(row))
                        .map(row -> bytes.ends()[row] - bytes.starts()[row])
                        .average()
                        .orElse(0)
                : Long.BYTES;
    }
}
