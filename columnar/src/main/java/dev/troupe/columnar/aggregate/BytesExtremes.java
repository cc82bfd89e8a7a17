package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the least or the greatest string. */
final class BytesExtremes extends Accumulator {
    /** A reference and an array's header. */
    private static final int OVERHEAD = 24;

    private final boolean max;
    private final Scratch scratch = new Scratch();
    private byte[] @Nullable [] best = {};

    BytesExtremes(boolean max, Reservation memory) {
        super(OVERHEAD, memory);
        this.max = max;
    }

    @Override
    void grow(int from, int to) {
        best = Arrays.copyOf(best, to);
    }

    @Override
    void fold(Groups groups, Vector values) {
        BytesVector bytes = Vectors.flat(values, groups.rowCount(), scratch);
        long growth = 0;
        for (int i = 0; i < groups.rowCount(); i++) {
            int start = bytes.starts()[i];
            int end = bytes.ends()[i];
            byte[] held = best[groups.ids()[i]];
            if (held == null || improves(Arrays.compareUnsigned(bytes.data(), start, end, held, 0, held.length))) {
                best[groups.ids()[i]] = Arrays.copyOfRange(bytes.data(), start, end);
                growth += end - start - (held == null ? 0 : held.length);
            }
        }
        if (growth > 0) {
            memory.grow(growth);
        } else {
            memory.shrink(-growth);
        }
    }

    @Override
    Vector view(int groupCount) {
        VectorBuilder column = VectorBuilder.of(Primitive.BINARY, memory);
        for (int group = 0; group < groupCount; group++) {
            byte[] held = best[group];
            column.appendValue(held == null ? null : new Bytes(held));
        }
        return column.vector();
    }

    private boolean improves(int order) {
        return max ? order > 0 : order < 0;
    }
}
