package dev.troupe;

/** Starts a {@link WindowSpec}, for {@link Column#over}. */
public final class Window {
    private Window() {}

    /** A window of the rows that agree in these columns. */
    public static WindowSpec partitionBy(Column... columns) {
        return WindowSpec.ALL_ROWS.partitionBy(columns);
    }

    /** A window of the rows that agree in the named columns. */
    public static WindowSpec partitionBy(String first, String... more) {
        return WindowSpec.ALL_ROWS.partitionBy(first, more);
    }

    /** A window of all rows, in this order. */
    public static WindowSpec orderBy(Column... keys) {
        return WindowSpec.ALL_ROWS.orderBy(keys);
    }

    /** A window of all rows, in ascending order of the named columns. */
    public static WindowSpec orderBy(String first, String... more) {
        return WindowSpec.ALL_ROWS.orderBy(first, more);
    }

    /** A window of all rows, with the frame of {@link WindowSpec#rowsBetween}. */
    public static WindowSpec rowsBetween(long start, long end) {
        return WindowSpec.ALL_ROWS.rowsBetween(start, end);
    }

    /** A window of all rows, with the frame of {@link WindowSpec#rangeBetween}. */
    public static WindowSpec rangeBetween(long start, long end) {
        return WindowSpec.ALL_ROWS.rangeBetween(start, end);
    }

    /** As the start of a frame, the first row of the partition. */
    public static long unboundedPreceding() {
        return Long.MIN_VALUE;
    }

    /** As the end of a frame, the last row of the partition. */
    public static long unboundedFollowing() {
        return Long.MAX_VALUE;
    }

    /** As either end of a frame, the current row. */
    public static long currentRow() {
        return 0;
    }
}
