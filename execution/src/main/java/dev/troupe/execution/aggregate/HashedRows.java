package dev.troupe.execution.aggregate;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/** The rows of a table, sorted into radix partitions by the hash of their keys. */
final class HashedRows {
    static final int PARTITIONS = 64;
    private static final int CHUNK_ROWS = 1 << 12;

    private final int[] rows;
    private final int[] starts = new int[PARTITIONS + 1];

    HashedRows(List<Vector> keys, int count, Reservation memory) {
        memory.grow((long) count * (Integer.BYTES + 1));
        byte[] partitions = partition(keys, count);
        for (byte partition : partitions) {
            starts[partition + 1]++;
        }
        for (int partition = 0; partition < PARTITIONS; partition++) {
            starts[partition + 1] += starts[partition];
        }
        rows = new int[count];
        int[] next = starts.clone();
        for (int row = 0; row < count; row++) {
            rows[next[partitions[row]]++] = row;
        }
    }

    int[] rows(int partition) {
        return Arrays.copyOfRange(rows, starts[partition], starts[partition + 1]);
    }

    private static byte[] partition(List<Vector> keys, int count) {
        byte[] partitions = new byte[count];
        RowHasher hasher = new RowHasher();
        Batch rows = Batch.of(count, keys);
        Scratch scratch = new Scratch();
        for (int from = 0; from < count; from += CHUNK_ROWS) {
            int length = Math.min(CHUNK_ROWS, count - from);
            long[] hashes = hasher.hash(Vectors.slice(rows, from, length, scratch), length);
            for (int i = 0; i < length; i++) {
                // Hashed again, because a shuffle may have sent here only rows that agree in some bits of the hash.
                partitions[from + i] = (byte) (Hashing.of(hashes[i]) & (PARTITIONS - 1));
            }
        }
        return partitions;
    }
}
