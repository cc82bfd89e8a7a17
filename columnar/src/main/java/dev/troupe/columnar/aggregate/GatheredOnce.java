package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.hash.KeyTable;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/** Lets each group's repeated values fall away before they are {@link Gathered}, which has then less to keep and to sort. */
final class GatheredOnce extends Accumulator {
    private final Gathered values;
    private final KeyTable seen;
    private final Groups freshGroups = new Groups();
    private final Scratch listed = new Scratch();
    private final Scratch gathered = new Scratch();

    GatheredOnce(DataType type, Reservation memory) {
        super(0, memory);
        values = new Gathered(type, false, true, memory);
        seen = new KeyTable(List.of(Primitive.INT, type), memory);
    }

    @Override
    void grow(int from, int to) {}

    @Override
    void fold(Groups groups, Vector batch) {
        int count = groups.rowCount();
        long[] owners = listed.longs(count);
        for (int row = 0; row < count; row++) {
            owners[row] = groups.ids()[row];
        }
        int known = seen.size();
        int[] numbers = seen.number(List.of(new LongVector(owners, null), batch), count);
        int[] fresh = listed.ids(count);
        for (int row = count - 1; row >= 0; row--) {
            if (numbers[row] >= known) {
                fresh[numbers[row] - known] = row;
            }
        }
        int added = seen.size() - known;
        values.add(freshGroups.select(groups, fresh, added), Vectors.gather(batch, fresh, added, gathered));
    }

    @Override
    Vector view(int groupCount) {
        return values.values(groupCount);
    }
}
