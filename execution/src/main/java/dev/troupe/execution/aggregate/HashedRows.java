package dev.troupe.execution.aggregate;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vectors;
import java.util.function.ObjIntConsumer;

/**
 * The numbers of some rows, sorted into radix partitions by the hash of their keys.
 *
 * @param starts where each partition starts in {@code rows}, and then where the last one ends
 */
@SuppressWarnings("ArrayRecordComponent")
record HashedRows(int[] rows, int[] starts) {
    static final int MOST_PARTITIONS = 64;
    private static final int FEW_PARTITIONS = 8;
    private static final int CHUNK_ROWS = 1 << 12;

    /** Each partition costs a table to merge it in, so there are few unless the groups of a thread are many. */
    static int partitionsFor(int groups, int threads) {
        return (long) groups * Math.max(2, threads) < 2L * Dealer.RUN_GROUPS ? FEW_PARTITIONS : MOST_PARTITIONS;
    }

    int partitions() {
        return starts.length - 1;
    }

    /** {@code observer} is shown the hashes, a chunk and its length at a time. */
    static HashedRows of(Batch keys, int count, Reservation memory, ObjIntConsumer<long[]> observer) {
        memory.grow((long) keys.size() * (Integer.BYTES + 1));
        byte[] partitions = partition(keys, count - 1, observer);
        int[] starts = new int[count + 1];
        for (byte partition : partitions) {
            starts[partition + 1]++;
        }
        for (int partition = 0; partition < count; partition++) {
            starts[partition + 1] += starts[partition];
        }
        int[] rows = new int[partitions.length];
        int[] next = starts.clone();
        for (int row = 0; row < rows.length; row++) {
            rows[next[partitions[row]]++] = row;
        }
        return new HashedRows(rows, starts);
    }

    private static byte[] partition(Batch keys, int mask, ObjIntConsumer<long[]> observer) {
        byte[] partitions = new byte[keys.size()];
        RowHasher hasher = new RowHasher();
        Scratch scratch = new Scratch();
        for (int from = 0; from < keys.size(); from += CHUNK_ROWS) {
            int count = Math.min(CHUNK_ROWS, keys.size() - from);
            long[] hashes = hasher.hash(Vectors.slice(keys, from, count, scratch), count);
            for (int i = 0; i < count; i++) {
                // Hashed again, because a shuffle may have sent here only rows that agree in some bits of the hash.
                hashes[i] = Hashing.of(hashes[i]);
            }
            for (int i = 0; i < count; i++) {
                partitions[from + i] = (byte) (hashes[i] & mask);
            }
            observer.accept(hashes, count);
        }
        return partitions;
    }
}
