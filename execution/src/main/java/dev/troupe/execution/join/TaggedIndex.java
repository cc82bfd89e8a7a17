package dev.troupe.execution.join;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.rows.RowEquality;
import dev.troupe.execution.rows.Subset;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An open-addressing table with a slot for each distinct key, at most half full. A slot holds the upper half of the
 * key's hash beside the head of its chain, so a stranger is turned away without a look at the build rows.
 */
final class TaggedIndex implements ChainIndex {
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final long TAG = -1L << Integer.SIZE;
    /** A table this small stays in the cache, so it can afford to be emptier, which spares probes their collisions. */
    private static final int ROOMY_SLOTS = 1 << 15;
    /** How many rows' slots are fetched together while building. */
    private static final int STRIDE = 256;

    private final long[] codes;
    /** Null if equal codes mean equal keys. Otherwise the codes are hashes. */
    private final Vector @Nullable [] keys;
    /** Each is 0 if free, and otherwise a tag and one more than a row. */
    private final long[] slots;

    private final int @Nullable [] links;
    /** Threads only ever set this, and it is read when they are done. */
    private boolean hasDuplicates;

    private TaggedIndex(long[] codes, Vector @Nullable [] keys, int rows, boolean chained, Context context) {
        this.codes = codes;
        this.keys = keys;
        int length = Integer.highestOneBit(2 * rows - 1) << 1;
        slots = context.newLongs(length < ROOMY_SLOTS ? Math.min(4 * length, ROOMY_SLOTS) : length);
        links = chained ? context.newInts(rows) : null;
    }

    static Job build(
            LongVector codes,
            Vector @Nullable [] keys,
            int rows,
            boolean chained,
            Context context,
            Function<ChainIndex, Job> next) {
        TaggedIndex index = new TaggedIndex(codes.values(), keys, rows, chained, context);
        int threads = context.threadsFor(rows);
        return Job.overRows(rows, threads, (from, to) -> index.insert(from, to, codes.nulls(), threads > 1))
                .then(() -> next.apply(index));
    }

    /** The first pass has no branch that depends on the table, so its cache misses overlap. The second finds the slots warm. */
    @Override
    public void find(Lookup lookup, Pairs found) {
        long[] values = lookup.codes.values();
        int[] probeRows = found.probeRows;
        int candidates =
                Subset.dropNulls(lookup.codes.nulls(), probeRows, selectOccupied(values, lookup.count, probeRows));
        int[] buildRows = found.buildRows;
        int tagged = 0;
        for (int i = 0; i < candidates; i++) {
            int row = probeRows[i];
            long slot = firstWithTag(hash(values[row]));
            probeRows[tagged] = row;
            buildRows[tagged] = row(slot);
            tagged += slot == 0 ? 0 : 1;
        }
        found.count = confirm(lookup, tagged, probeRows, buildRows);
    }

    @Override
    public int @Nullable [] links() {
        return hasDuplicates ? links : null;
    }

    private int selectOccupied(long[] values, int count, int[] rows) {
        int occupied = 0;
        for (int i = 0; i < count; i++) {
            rows[occupied] = i;
            occupied += slots[home(hash(values[i]))] == 0 ? 0 : 1;
        }
        return occupied;
    }

    /** The first slot with this hash's tag, or else a free one. */
    private long firstWithTag(long hash) {
        int at = home(hash);
        long slot = slots[at];
        while (((slot ^ hash) & TAG) != 0 && slot != 0) {
            at = following(at);
            slot = slots[at];
        }
        return slot;
    }

    /** Checks the keys behind matching tags. That almost never fails, so here too the cache misses overlap. */
    private int confirm(Lookup lookup, int count, int[] probeRows, int[] buildRows) {
        long[] values = lookup.codes.values();
        boolean[] unequal = keys == null
                ? null
                : lookup.equality.unequal(Arrays.asList(lookup.keys), probeRows, Arrays.asList(keys), buildRows, count);
        int confirmed = 0;
        for (int i = 0; i < count; i++) {
            int row = probeRows[i];
            int head = buildRows[i];
            if (unequal == null ? codes[head] != values[row] : unequal[i]) {
                head = row(slots[locate(values[row], lookup.keys, row)]);
            }
            if (head != END) {
                probeRows[confirmed] = row;
                buildRows[confirmed++] = head;
            }
        }
        return confirmed;
    }

    private void insert(int from, int to, boolean @Nullable [] nulls, boolean shared) {
        long[] fetched = new long[STRIDE];
        for (int start = from; start < to; start += STRIDE) {
            int count = Math.min(STRIDE, to - start);
            for (int i = 0; i < count; i++) {
                fetched[i] = slots[home(hash(codes[start + i]))];
            }
            for (int i = 0; i < count; i++) {
                int row = start + i;
                if (nulls == null || !nulls[row]) {
                    insert(row, fetched[i], shared);
                }
            }
        }
    }

    private void insert(int row, long fetched, boolean shared) {
        long hash = hash(codes[row]);
        long entry = (hash & TAG) | (row + 1);
        int at = home(hash);
        long slot = fetched;
        while (true) {
            if (slot != 0 && !(((slot ^ hash) & TAG) == 0 && holds(row(slot), codes[row], keys, row))) {
                at = following(at);
                slot = slots[at];
            } else if (slot != 0 && links == null) {
                return;
            } else {
                long witness = exchange(at, slot, entry, shared);
                if (witness == slot) {
                    link(row, row(slot));
                    return;
                }
                slot = witness;
            }
        }
    }

    /** Replaces a slot if it still holds {@code expected}, and returns what it held. */
    private long exchange(int at, long expected, long entry, boolean shared) {
        if (shared) {
            return (long) LONGS.compareAndExchange(slots, at, expected, entry);
        }
        long witness = slots[at];
        if (witness == expected) {
            slots[at] = entry;
        }
        return witness;
    }

    private void link(int row, int next) {
        if (links != null) {
            links[row] = next;
        }
        if (next != END && !hasDuplicates) {
            hasDuplicates = true;
        }
    }

    /** The slot of a key, or else a free one. */
    private int locate(long code, Vector[] otherKeys, int otherRow) {
        int at = home(hash(code));
        while (slots[at] != 0 && !holds(row(slots[at]), code, otherKeys, otherRow)) {
            at = following(at);
        }
        return at;
    }

    private boolean holds(int row, long code, Vector @Nullable [] otherKeys, int otherRow) {
        return (keys == null || otherKeys == null)
                ? codes[row] == code
                : RowEquality.equal(keys, row, otherKeys, otherRow);
    }

    private long hash(long code) {
        return keys == null ? Hashing.of(code) : code;
    }

    private int home(long hash) {
        return (int) hash & (slots.length - 1);
    }

    private int following(int at) {
        return (at + 1) & (slots.length - 1);
    }

    private static int row(long slot) {
        return (int) slot - 1;
    }
}
