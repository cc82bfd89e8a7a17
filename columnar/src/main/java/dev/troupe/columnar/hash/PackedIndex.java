package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.Primitive;
import java.util.List;

/** Finds keys of several integer columns by hashing and comparing their code alone. */
final class PackedIndex implements KeyIndex {
    private final Packing packing;
    private final BatchBuilder keys;

    /** The code of each of the keys. */
    private final BatchBuilder codes;

    private final HashIndex index;
    private final Scratch scratch = new Scratch();

    PackedIndex(Packing packing, BatchBuilder keys, Reservation memory) {
        this.packing = packing;
        this.keys = keys;
        BatchBuilder known = new BatchBuilder(List.of(Primitive.BIGINT), memory);
        known.ensureCapacity(keys.capacity());
        packing.encodeAll(
                keys.batch(), (chunk, _, count) -> known.append(Batch.of(count, List.of(new LongVector(chunk, null)))));
        codes = known;
        index = new HashIndex(known, memory);
    }

    Packing packing() {
        return packing;
    }

    @Override
    public boolean tryNumber(List<Vector> columns, int count, int[] numbers) {
        long[] packed = scratch.longs(count);
        if (!packing.tryEncode(columns, count, packed)) {
            return false;
        }
        int known = keys.size();
        index.number(List.of(new LongVector(packed, null)), count, numbers);
        if (codes.size() > known) {
            // The rows of known keys all land in the place after the new ones.
            int added = codes.size() - known;
            int[] fresh = scratch.ids(count + 1);
            for (int i = 0; i < count; i++) {
                fresh[numbers[i] >= known ? numbers[i] - known : added] = i;
            }
            keys.append(Batch.of(count, columns), fresh, added);
        }
        return true;
    }

    @Override
    public void close() {
        index.close();
        codes.release();
    }
}
