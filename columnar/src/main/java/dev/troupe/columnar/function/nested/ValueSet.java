package dev.troupe.columnar.function.nested;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Distinct values of one type, by where they lie. NULL is a value like any other. It serves row after row. */
final class ValueSet {
    private @Nullable Vector[] vectors = {};
    private int[] positions = {};
    private int mask;

    /** Empties the set, and makes room for {@code most} values. */
    void reset(int most) {
        int slots = Integer.highestOneBit(most + 1) * 4;
        if (slots > vectors.length) {
            vectors = new Vector[slots];
            positions = new int[slots];
        }
        Arrays.fill(vectors, 0, slots, null);
        mask = slots - 1;
    }

    /** Whether the value is new. */
    boolean add(Vector values, int position) {
        int slot = slot(values, position);
        if (vectors[slot] != null) {
            return false;
        }
        vectors[slot] = values;
        positions[slot] = position;
        return true;
    }

    void addAll(ArrayVector arrays, int row) {
        for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
            add(arrays.elements(), i);
        }
    }

    /** Where the equal value that was added lies in its vector, or -1. */
    int find(Vector values, int position) {
        int slot = slot(values, position);
        return vectors[slot] == null ? -1 : positions[slot];
    }

    private int slot(Vector values, int position) {
        for (int slot = (int) Hashing.of(values, position) & mask; ; slot = (slot + 1) & mask) {
            Vector held = vectors[slot];
            if (held == null || CellOrder.compare(held, positions[slot], values, position) == 0) {
                return slot;
            }
        }
    }
}
