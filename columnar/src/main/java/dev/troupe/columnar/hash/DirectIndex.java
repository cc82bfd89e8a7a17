package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds keys with no hash and no comparison: each column is an {@link Axis} of one array of key numbers. */
final class DirectIndex {
    private static final int REBUILD_ROWS = 1 << 12;

    private final List<Axis> axes = new ArrayList<>();
    private final BatchBuilder keys;
    private final Reservation memory;
    private final Scratch scratch = new Scratch();

    /** For each combination of offsets, the key's number plus one, or 0. Empty while the index is not in use. */
    private int[] slots = {};

    DirectIndex(List<DataType> types, BatchBuilder keys, Reservation memory) {
        this.keys = keys;
        this.memory = memory;
        types.forEach(type -> axes.add(Lane.of(type) == Lane.BYTES ? new StringAxis(memory) : new IntegerAxis()));
    }

    boolean isLaidOut() {
        return slots.length > 0;
    }

    /** Puts the number of each row's key in {@code numbers} and appends the new keys, unless a row lies outside the array. */
    boolean tryNumber(List<Vector> columns, int count, int[] numbers) {
        if (!isLaidOut() || !tryLocate(columns, count, numbers)) {
            return false;
        }
        int[] fresh = scratch.ids(count);
        int added = lookUp(slots, keys.size(), numbers, count, fresh);
        if (added > 0) {
            keys.append(Batch.of(count, columns), fresh, added);
        }
        return true;
    }

    /** Makes an array for the keys so far and those of a batch, if that takes no more than {@code mostSlots}. */
    boolean tryLayOut(List<Vector> columns, int count, long mostSlots) {
        memory.shrink((long) slots.length * Integer.BYTES);
        slots = new int[0];
        Batch known = keys.batch();
        long length = 1;
        for (int i = 0; i < axes.size(); i++) {
            if (!axes.get(i).tryCover(known.column(i), known.size(), columns.get(i), count, mostSlots / length - 1)) {
                return false;
            }
            length *= axes.get(i).span() + 1;
        }
        memory.grow(length * Integer.BYTES);
        slots = new int[(int) length];
        List<Scratch> slices = Stream.generate(Scratch::new).limit(axes.size()).toList();
        for (int from = 0; from < known.size(); from += REBUILD_ROWS) {
            int start = from;
            int rows = Math.min(REBUILD_ROWS, known.size() - from);
            int[] positions = scratch.ids(rows);
            tryLocate(
                    IntStream.range(0, axes.size())
                            .mapToObj(i -> Vectors.slice(known.column(i), start, rows, slices.get(i)))
                            .toList(),
                    rows,
                    positions);
            for (int i = 0; i < rows; i++) {
                slots[positions[i]] = from + i + 1;
            }
        }
        return true;
    }

    Optional<DenseKeys> dense() {
        return isLaidOut() && axes.size() == 1 && axes.getFirst() instanceof IntegerAxis axis
                ? Optional.of(new DenseKeys(axis.first(), slots))
                : Optional.empty();
    }

    private boolean tryLocate(List<Vector> columns, int count, int[] positions) {
        Arrays.fill(positions, 0, count, 0);
        for (int i = 0; i < axes.size(); i++) {
            Axis axis = axes.get(i);
            int[] offsets = scratch.starts(count);
            if (!axis.tryOffsets(columns.get(i), count, offsets)) {
                return false;
            }
            boolean[] nulls = columns.get(i).nulls();
            for (int row = 0; nulls != null && row < count; row++) {
                offsets[row] = nulls[row] ? axis.span() : offsets[row];
            }
            extend(positions, axis.span() + 1, offsets, count);
        }
        return true;
    }

    private static void extend(int[] positions, int radix, int[] digits, int count) {
        for (int i = 0; i < count; i++) {
            positions[i] = positions[i] * radix + digits[i];
        }
    }

    /** Replaces positions by key numbers, lists the rows that bring a new key, and returns how many do. */
    private static int lookUp(int[] slots, int known, int[] positions, int count, int[] fresh) {
        int added = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[positions[i]];
            if (slot == 0) {
                fresh[added++] = i;
                slot = known + added;
                slots[positions[i]] = slot;
            }
            positions[i] = slot - 1;
        }
        return added;
    }
}
