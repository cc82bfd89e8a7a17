package dev.troupe.execution.join;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.execution.filter.Bitmap;
import dev.troupe.execution.filter.Bounds;
import dev.troupe.execution.filter.Members;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An index without hashing, for codes that lie close together. A bitmap says which are present, and a code's rank among
 * those is its slot. The bitmap is small enough to stay in the cache, so a miss is cheap, and probes that come in key
 * order read memory in order. Where no code is missing, the slot is simply the distance from the least.
 */
final class DenseIndex implements ChainIndex {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    /** With fewer threads than this, atomic exchanges cost more than sharing the work saves. */
    private static final int ATOMIC_THREADS = 4;

    private final Bitmap bitmap;
    private final Bounds bounds;
    private final boolean gapless;
    /** For each word of the bitmap, how many bits are set before it. */
    private final int[] ranks;
    /** For each slot, one more than the head of its chain. Empty if there are no chains. */
    private final int[] heads;

    private final int @Nullable [] links;

    private DenseIndex(Bitmap bitmap, Bounds bounds, int indexedRows, int rows, boolean chained, Context context) {
        this.bitmap = bitmap;
        this.bounds = bounds;
        int distinct = bitmap.cardinality();
        gapless = distinct == bounds.size();
        long[] words = bitmap.words();
        ranks = context.newInts(chained && !gapless ? words.length : 0);
        for (int i = 1; i < ranks.length; i++) {
            ranks[i] = ranks[i - 1] + Long.bitCount(words[i - 1]);
        }
        heads = context.newInts(chained ? distinct : 0);
        links = chained && distinct < indexedRows ? context.newInts(rows) : null;
    }

    static Job build(
            LongVector codes,
            Bounds bounds,
            int rows,
            boolean chained,
            Context context,
            Function<ChainIndex, Job> next) {
        return Bitmap.build(codes, rows, bounds, context, bitmap -> {
            DenseIndex index = new DenseIndex(bitmap, bounds, notNull(codes, rows), rows, chained, context);
            int threads = context.threadsFor(rows);
            boolean atomic = threads >= ATOMIC_THREADS;
            return Job.overRows(
                            chained ? rows : 0,
                            atomic || index.links == null ? threads : 1,
                            (from, to) -> index.insert(codes.values(), codes.nulls(), from, to, atomic))
                    .then(() -> next.apply(index));
        });
    }

    /** The codes that are present. */
    Members members() {
        return gapless ? bounds : bitmap;
    }

    @Override
    public void find(Lookup lookup, Pairs found) {
        found.count = lookup.tester.select(members(), lookup.codes, lookup.count, found.probeRows);
        if (heads.length > 0) {
            readHeads(lookup.codes.values(), found.probeRows, found.count, found.buildRows);
        }
    }

    @Override
    public int @Nullable [] links() {
        return links;
    }

    private void readHeads(long[] codes, int[] probeRows, int count, int[] buildRows) {
        for (int i = 0; i < count; i++) {
            buildRows[i] = heads[slot(codes[probeRows[i]])] - 1;
        }
    }

    private void insert(long[] codes, boolean @Nullable [] nulls, int from, int to, boolean atomic) {
        for (int row = from; row < to; row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            int slot = slot(codes[row]);
            if (links == null) {
                heads[slot] = row + 1;
            } else if (atomic) {
                links[row] = (int) INTS.getAndSet(heads, slot, row + 1) - 1;
            } else {
                links[row] = heads[slot] - 1;
                heads[slot] = row + 1;
            }
        }
    }

    private int slot(long code) {
        long bit = code - bounds.min();
        if (gapless) {
            return (int) bit;
        }
        int word = (int) (bit >>> 6);
        return ranks[word] + Long.bitCount(bitmap.words()[word] & ((1L << bit) - 1));
    }

    private static int notNull(LongVector codes, int rows) {
        boolean[] nulls = codes.nulls();
        int count = rows;
        for (int i = 0; nulls != null && i < rows; i++) {
            count -= nulls[i] ? 1 : 0;
        }
        return count;
    }
}
