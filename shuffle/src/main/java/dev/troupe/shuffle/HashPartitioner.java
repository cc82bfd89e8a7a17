package dev.troupe.shuffle;

import dev.troupe.columnar.hash.BucketFunction;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Groups the rows of a batch by the partition of their keys. It belongs to one thread. */
final class HashPartitioner {
    /**
     * Hash tables index by the high or the low bits of the same hash. The top of its product with an odd number depends
     * on all bits, so within one partition any few of them are still evenly spread.
     */
    private static final long SPREAD = 0xA0761D6478BD642FL;

    private final List<Integer> keys;
    private final int partitions;
    private final int buckets;
    private final int[] owners;
    private final RowHasher hasher = new RowHasher();
    private final BucketFunction bucketFunction = new BucketFunction();
    private final Scratch scratch = new Scratch();
    private final int[] counts;
    private final int[][] rows;

    HashPartitioner(Partitioning partitioning, int partitions) {
        keys = partitioning.keys();
        buckets = partitioning.buckets();
        owners = IntStream.range(0, buckets)
                .map(bucket -> Partitioning.ownerOf(bucket, partitions))
                .toArray();
        this.partitions = partitions;
        counts = new int[partitions];
        rows = new int[partitions][0];
    }

    static int partitionOf(long hash, int partitions) {
        return (int) ((((hash * SPREAD) >>> Integer.SIZE) * partitions) >>> Integer.SIZE);
    }

    /** Lists the rows of each partition. The lists grow as needed, which saves a pass to count. */
    void split(Batch batch) {
        int count = batch.size();
        int[] targets = targets(keys.stream().map(batch::column).toList(), count);
        Arrays.fill(counts, 0);
        for (int row = 0; row < count; row++) {
            int target = targets[row];
            int place = counts[target]++;
            if (place == rows[target].length) {
                rows[target] = Arrays.copyOf(rows[target], 2 * place + 1);
            }
            rows[target][place] = row;
        }
    }

    private int[] targets(List<Vector> columns, int count) {
        int[] targets = scratch.ids(count);
        if (buckets > 0) {
            int[] numbers = bucketFunction.buckets(columns, count, buckets);
            for (int row = 0; row < count; row++) {
                targets[row] = owners[numbers[row]];
            }
        } else {
            long[] hashes = hasher.hash(columns, count);
            for (int row = 0; row < count; row++) {
                targets[row] = partitionOf(hashes[row], partitions);
            }
        }
        return targets;
    }

    /** A partition's rows of the last batch, in their order: the first {@link #count} entries. */
    int[] rows(int partition) {
        return rows[partition];
    }

    int count(int partition) {
        return counts[partition];
    }
}
