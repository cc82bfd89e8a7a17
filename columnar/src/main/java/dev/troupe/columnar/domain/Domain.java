package dev.troupe.columnar.domain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * A set of values of one column.
 *
 * @param ranges ascending and disjoint
 */
public record Domain(List<Range> ranges, boolean nullAllowed) {
    public static final Domain ALL = new Domain(List.of(Range.ALL), true);
    public static final Domain NOT_NULL = new Domain(List.of(Range.ALL), false);
    public static final Domain ONLY_NULL = new Domain(List.of(), true);
    public static final Domain NONE = new Domain(List.of(), false);

    /** The values in any of {@code ranges}, which may overlap and come in any order. */
    public static Domain of(Collection<Range> ranges, boolean nullAllowed) {
        List<Range> merged = new ArrayList<>();
        for (Range next : ranges.stream().sorted(Range::compareLow).toList()) {
            if (merged.isEmpty() || merged.getLast().isBefore(next)) {
                merged.add(next);
            } else if (merged.getLast().compareHigh(next) < 0) {
                merged.add(merged.removeLast().through(next));
            }
        }
        return new Domain(List.copyOf(merged), nullAllowed);
    }

    public Domain union(Domain other) {
        return of(Stream.concat(ranges.stream(), other.ranges.stream()).toList(), nullAllowed || other.nullAllowed);
    }

    public Domain intersect(Domain other) {
        List<Range> common = new ArrayList<>();
        for (int i = 0, j = 0; i < ranges.size() && j < other.ranges.size(); ) {
            Range left = ranges.get(i);
            Range right = other.ranges.get(j);
            boolean leftEndsFirst = left.compareHigh(right) < 0;
            if (!left.isBefore(right) && !right.isBefore(left)) {
                common.add((left.compareLow(right) > 0 ? left : right).through(leftEndsFirst ? left : right));
            }
            if (leftEndsFirst) {
                i++;
            } else {
                j++;
            }
        }
        return new Domain(List.copyOf(common), nullAllowed && other.nullAllowed);
    }

    /** Whether some value of {@code range} is in this domain. */
    public boolean overlaps(Range range) {
        int from = 0;
        int to = ranges.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (ranges.get(middle).isBefore(range)) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from < ranges.size() && !range.isBefore(ranges.get(from));
    }
}
