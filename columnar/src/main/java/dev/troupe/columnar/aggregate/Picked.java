package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import java.util.Arrays;

/** Keeps one value of any type for each group. It copies only each batch's winners, and sweeps out the outdone now and then. */
final class Picked extends Accumulator {
    private static final int FEWEST_TO_SWEEP = 1 << 12;

    /** Whether a later value replaces an earlier one. */
    interface Contest {
        boolean wins(Vector challenger, int i, Vector holder, int j);
    }

    private final DataType type;
    private final Contest contest;
    private final Scratch scratch = new Scratch();

    /** Row 0 is NULL, for the groups that have no value yet. */
    private VectorBuilder kept;

    /** A row of {@link #kept}; or while a batch is folded, the complement of a row of that. */
    private int[] best = {};

    Picked(DataType type, Reservation memory, Contest contest) {
        super(Integer.BYTES, memory);
        this.type = type;
        this.contest = contest;
        kept = newColumn();
    }

    /** Keeps the least or the greatest value. */
    static Picked extreme(boolean max, DataType type, Reservation memory) {
        return new Picked(
                type,
                memory,
                (challenger, i, holder, j) ->
                        Integer.signum(CellOrder.compare(challenger, i, holder, j)) == (max ? 1 : -1));
    }

    @Override
    void grow(int from, int to) {
        best = Arrays.copyOf(best, to);
    }

    @Override
    void fold(Groups groups, Vector values) {
        int[] ids = groups.ids();
        Vector held = kept.vector();
        for (int i = 0; i < groups.rowCount(); i++) {
            int holder = best[ids[i]];
            if (holder == 0 || contest.wins(values, i, holder < 0 ? values : held, holder < 0 ? ~holder : holder)) {
                best[ids[i]] = ~i;
            }
        }
        int[] winners = scratch.ids(groups.rowCount());
        int count = 0;
        for (int i = 0; i < groups.rowCount(); i++) {
            if (best[ids[i]] == ~i) {
                best[ids[i]] = kept.size() + count;
                winners[count++] = i;
            }
        }
        kept.append(values, winners, count);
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
}
