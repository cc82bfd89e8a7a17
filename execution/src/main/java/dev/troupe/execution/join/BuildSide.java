package dev.troupe.execution.join;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.filter.Bounds;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stored rows of a join, and what is known of their keys. */
final class BuildSide {
    /** Up to this many rows, each string column is its own dictionary, so that operators above work once for each row. */
    private static final int DICTIONARY_ROWS = 1 << 17;

    private final Batch rows;
    private final int size;
    private final List<Key> keys = new ArrayList<>();

    /**
     * One key's column.
     *
     * @param bounds null unless its type always fits in a long
     * @param matchesNull whether a NULL on the probe side has anything to match
     */
    record Key(Vector values, @Nullable Bounds bounds, boolean hasNull, boolean matchesNull) {}

    /** If the join pads probe rows, the last of {@code stored} is a row of NULLs for that. */
    BuildSide(JoinShape shape, Batch stored) {
        size = stored.size() - (shape.padsProbeRows() ? 1 : 0);
        rows = Batch.of(
                stored.size(),
                IntStream.range(0, stored.width())
                        .mapToObj(i -> coded(stored.column(i), stored.size()))
                        .toList());
        for (JoinShape.Key key : shape.keys()) {
            Vector values = stored.column(shape.stored().indexOf(key.build()));
            Bounds bounds = fitsInLong(key.build().type()) ? Bounds.of((LongVector) values, size) : null;
            boolean hasNull = hasNull(values, size);
            keys.add(new Key(hasNull ? values : values.withNulls(null), bounds, hasNull, hasNull && key.nullSafe()));
        }
    }

    static boolean fitsInLong(DataType type) {
        return Lane.of(type) == Lane.LONG && !Lane.mayBeWide(type);
    }

    static Batch nullRows(List<? extends Expression> columns, int count) {
        return Batch.of(
                count,
                columns.stream()
                        .map(column -> Vectors.constant(column.type(), null, count))
                        .toList());
    }

    static boolean hasNull(Vector values, int count) {
        boolean[] nulls = values.nulls();
        for (int i = 0; nulls != null && i < count; i++) {
            if (nulls[i]) {
                return true;
            }
        }
        return false;
    }

    /** The columns of {@link JoinShape#stored}. Threads may share them. */
    Batch rows() {
        return rows;
    }

    /** The number of true rows, which is also the position of the row of NULLs. */
    int size() {
        return size;
    }

    List<Key> keys() {
        return keys;
    }

    private static Vector coded(Vector column, int count) {
        return column instanceof BytesVector strings && count > 0 && count <= DICTIONARY_ROWS
                ? new DictionaryVector(new Dictionary(strings, count), Vectors.identity(count), strings.nulls())
                : column;
    }
}
