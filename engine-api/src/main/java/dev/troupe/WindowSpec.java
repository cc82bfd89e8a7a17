package dev.troupe;

import dev.troupe.syntax.Over;
import java.util.List;

/** The partitions, the order and the frame of a window function. It never changes: each method returns a new one. */
public final class WindowSpec {
    static final WindowSpec ALL_ROWS = new WindowSpec(new Over(List.of(), List.of(), null));

    private final Over over;

    private WindowSpec(Over over) {
        this.over = over;
    }

    /** Lets each row see only the rows that agree with it in these columns. */
    public WindowSpec partitionBy(Column... columns) {
        return new WindowSpec(new Over(Column.exprs(columns), over.orderBy(), over.frame()));
    }

    /** Lets each row see only the rows that agree with it in the named columns. */
    public WindowSpec partitionBy(String first, String... more) {
        return partitionBy(Column.named(first, more));
    }

    /** Orders each partition. Unless a frame is given, an aggregate then runs up to the last row that ties with the current one. */
    public WindowSpec orderBy(Column... keys) {
        return new WindowSpec(new Over(over.partitionBy(), Column.sortKeys(keys), over.frame()));
    }

    /** Orders each partition by the named columns, ascending. */
    public WindowSpec orderBy(String first, String... more) {
        return orderBy(Column.named(first, more));
    }

    /** A frame of the rows from {@code start} to {@code end}, counted from the current row: -1 is the one before. */
    public WindowSpec rowsBetween(long start, long end) {
        return between(false, start, end);
    }

    /** A frame of the rows whose sort key is from {@code start} to {@code end} away from the current row's. */
    public WindowSpec rangeBetween(long start, long end) {
        return between(true, start, end);
    }

    Over over() {
        return over;
    }

    private WindowSpec between(boolean range, long start, long end) {
        return new WindowSpec(
                new Over(over.partitionBy(), over.orderBy(), new Over.Extent(range, boundary(start), boundary(end))));
    }

    private static Over.Boundary boundary(long offset) {
        if (offset == Window.unboundedPreceding() || offset == Window.unboundedFollowing()) {
            return offset < 0 ? Over.Boundary.FIRST : Over.Boundary.LAST;
        }
        return offset == 0 ? Over.Boundary.CURRENT : new Over.Boundary(Over.Side.FOLLOWING, JavaValues.literal(offset));
    }
}
