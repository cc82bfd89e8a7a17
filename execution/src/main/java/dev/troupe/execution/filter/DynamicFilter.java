package dev.troupe.execution.filter;

import dev.troupe.columnar.domain.Domain;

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
}
