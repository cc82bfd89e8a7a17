package dev.troupe.execution.filter;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.rows.Subset;
import java.util.List;

/**
 * A set that holds every value of a join key, and perhaps more, but never NULL. It is plain data and never changes.
 *
 * @param domain for skipping whole row groups: the values themselves when they are few, and otherwise their bounds
 * @param members for testing rows
 */
public record DynamicFilter(Domain domain, Members members) {
    public String kind() {
        return switch (members) {
            case Bounds _ -> "range";
            case Bitmap _ -> "exact set";
            case Bloom _ -> "Bloom";
        };
    }

    public long bytes() {
        return (long) Long.BYTES
                * switch (members) {
                    case Bounds _ -> 2;
                    case Bitmap bitmap -> bitmap.words().length;
                    case Bloom bloom -> bloom.words().length;
                };
    }

    /** Puts the rows that may be in the set into {@code rows}, ascending, and returns their number. */
    public int select(Vector values, int count, int[] rows, RowHasher hasher) {
        int passed = switch (members) {
            case Bounds bounds -> bounds.select(((LongVector) values).values(), count, rows);
            case Bitmap bitmap -> bitmap.select(((LongVector) values).values(), count, rows);
            case Bloom bloom -> bloom.select(hasher.hash(List.of(values), count), count, rows);
        };
        return Subset.dropNulls(values.nulls(), rows, passed);
    }
}
