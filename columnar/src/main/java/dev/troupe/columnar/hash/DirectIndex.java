package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.util.List;

/** Finds keys with no hash and no comparison: a key's code is its place in an array. */
final class DirectIndex implements KeyIndex {
    private final Packing packing;
    private final BatchBuilder keys;
    private final Reservation memory;
    private final Scratch scratch = new Scratch();

    /** For each code, the key's number plus one, or 0. */
    private int[] slots;

    DirectIndex(Packing packing, BatchBuilder keys, Reservation memory) {
        this.packing = packing;
        this.keys = keys;
        this.memory = memory;
        int length = (int) packing.size();
        memory.grow((long) length * Integer.BYTES);
        int[] filled = new int[length];
        packing.encodeAll(keys.batch(), (codes, from, count) -> {
            for (int i = 0; i < count; i++) {
                filled[(int) codes[i]] = from + i + 1;
            }
        });
        slots = filled;
    }

    @Override
    public boolean tryNumber(List<Vector> columns, int count, int[] numbers) {
        long[] codes = scratch.longs(count);
        if (!packing.tryEncode(columns, count, codes)) {
            return false;
        }
        int[] fresh = scratch.ids(count);
        int added = lookUp(slots, keys.size(), codes, count, numbers, fresh);
        if (added > 0) {
            keys.append(Batch.of(count, columns), fresh, added);
        }
        return true;
    }

    @Override
    public void close() {
        memory.shrink((long) slots.length * Integer.BYTES);
        slots = new int[0];
    }

    DenseKeys dense() {
        return new DenseKeys(packing.axes().getFirst(), slots);
    }

    /** Lists the rows that bring a new key in {@code fresh}, and returns how many do. */
    private static int lookUp(int[] slots, int known, long[] codes, int count, int[] numbers, int[] fresh) {
        int added = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[(int) codes[i]];
            if (slot == 0) {
                fresh[added++] = i;
                slot = known + added;
                slots[(int) codes[i]] = slot;
            }
            numbers[i] = slot - 1;
        }
        return added;
    }
}
