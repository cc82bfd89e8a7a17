package dev.troupe.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The window of a function, as the user wrote it. */
public record Over(
        List<Expr> partitionBy,
        List<Expr.SortKey> orderBy,
        @Nullable Extent frame) {
    /** {@code ROWS BETWEEN start AND end}, or the same with {@code RANGE}. */
    public record Extent(boolean range, Boundary start, Boundary end) {}

    /** One end of a frame. With no offset it is the current row, or on either side of that unbounded. */
    public record Boundary(Side side, @Nullable Expr offset) {
        public static final Boundary FIRST = new Boundary(Side.PRECEDING, null);
        public static final Boundary CURRENT = new Boundary(Side.CURRENT, null);
        public static final Boundary LAST = new Boundary(Side.FOLLOWING, null);
    }

    public enum Side {
        PRECEDING,
        CURRENT,
        FOLLOWING
    }

    /** The frame as written, or else up to the row's last peer. Without an order, that is the whole partition. */
    public Extent frameOrDefault() {
        if (frame != null) {
            return frame;
        }
        return orderBy.isEmpty()
                ? new Extent(false, Boundary.FIRST, Boundary.LAST)
                : new Extent(true, Boundary.FIRST, Boundary.CURRENT);
    }
}
