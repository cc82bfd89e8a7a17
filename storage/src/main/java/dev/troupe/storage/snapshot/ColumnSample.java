package dev.troupe.storage.snapshot;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What reading the rows of a {@link SamplePlan} showed about one column. */
record ColumnSample(Vector values, double nullFraction, double averageBytes, Recurrence recurrence) {
    static ColumnSample read(BatchSource.Reader reader, DataType type, SamplePlan plan) {
        int[] examined = plan.examined();
        long[] hashes = new long[examined.length];
        VectorBuilder sample = VectorBuilder.unreserved(type);
        RowHasher hasher = new RowHasher();
        Scratch selection = new Scratch();
        Scratch gathered = new Scratch();
        int done = 0;
        int position = 0;
        while (done < examined.length && reader.poll() instanceof Poll.Ready(Batch batch)) {
            int[] rows = selection.ids(batch.size());
            int count = 0;
            while (done + count < examined.length && examined[done + count] < position + batch.size()) {
                rows[count] = examined[done + count] - position;
                count++;
            }
            if (count > 0) {
                Vector values = batch.gather(0, rows, count, gathered);
                System.arraycopy(hasher.hash(List.of(values), count), 0, hashes, done, count);
                int offset = done;
                int[] kept = IntStream.range(0, count)
                        .filter(i -> plan.keeps(offset + i))
                        .toArray();
                sample.append(values, kept, kept.length);
            }
            done += count;
            position += batch.size();
        }
        if (done < examined.length) {
            throw new IllegalStateException("A scan of files returned fewer rows than its splits have");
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
