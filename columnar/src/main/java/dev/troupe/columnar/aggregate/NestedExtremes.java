package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import java.util.Arrays;

/** Keeps the least or the greatest array or struct. Values that were outdone are swept out now and then. */
final class NestedExtremes extends Accumulator {
    private static final int FEWEST_TO_SWEEP = 1 << 12;

    private final boolean max;
    private final DataType type;
    /** Row 0 is NULL, for the groups that have no value yet. */
    private VectorBuilder kept;

    private int[] best = {};

    NestedExtremes(boolean max, DataType type, Reservation memory) {
        super(Integer.BYTES, memory);
        this.max = max;
        this.type = type;
        kept = newColumn();
    }

    @Override
    void grow(int from, int to) {
        best = Arrays.copyOf(best, to);
    }

    @Override
    void fold(Groups groups, Vector values) {
        int first = kept.size();
        kept.append(values, groups.rowCount());
        Vector all = kept.vector();
        for (int i = 0; i < groups.rowCount(); i++) {
            int group = groups.ids()[i];
            if (best[group] == 0 || improves(CellOrder.compare(all, first + i, all, best[group]))) {
                best[group] = first + i;
            }
        }
        if (kept.size() > FEWEST_TO_SWEEP + 2L * best.length) {
            sweep();
        }
    }

    @Override
    Vector view(int groupCount) {
        VectorBuilder column = VectorBuilder.of(type, memory);
        column.append(kept.vector(), best, groupCount);
        return column.vector();
    }

    private void sweep() {
        VectorBuilder swept = newColumn();
        swept.append(kept.vector(), best, best.length);
        kept.release();
        kept = swept;
        Arrays.setAll(best, group -> best[group] == 0 ? 0 : group + 1);
    }

    private VectorBuilder newColumn() {
        VectorBuilder column = VectorBuilder.of(type, memory);
        column.appendNull();
        return column;
    }

    private boolean improves(int order) {
        return max ? order > 0 : order < 0;
    }
}
