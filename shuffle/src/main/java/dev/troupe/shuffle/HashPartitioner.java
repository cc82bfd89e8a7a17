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
    private final int[] ends;

    HashPartitioner(Partitioning partitioning, int partitions) {
        keys = partitioning.keys();
        buckets = partitioning.buckets();
        owners = IntStream.range(0, buckets)
                .map(bucket -> Partitioning.ownerOf(bucket, partitions))
                .toArray();
        this.partitions = partitions;
        ends = new int[partitions];
    }

    static int partitionOf(long hash, int partitions) {
        return (int) ((((hash * SPREAD) >>> Integer.SIZE) * partitions) >>> Integer.SIZE);
    }

    /** The batch's rows, partition after partition, each in its order. Valid until the next call. */
    int[] sort(Batch batch) {
        int count = batch.size();
        int[] targets = targets(keys.stream().map(batch::column).toList(), count);
        Arrays.fill(ends, 0);
        for (int row = 0; row < count; row++) {
            ends[targets[row]]++;
        }
        for (int partition = 0, start = 0; partition < partitions; partition++) {
            int size = ends[partition];
            ends[partition] = start;
            start += size;
        }
        int[] rows = scratch.starts(count);
        for (int row = 0; row < count; row++) {
            rows[ends[targets[row]]++] = row;
        }
        return rows;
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

    /** Where a partition ends in the result of {@link #sort}, and the next begins. */
    int end(int partition) {
        return ends[partition];
    }
}
