package dev.troupe;

import org.jspecify.annotations.Nullable;

/** The part of {@link functions} for windows. The parts extend one another, so that one import brings in all. */
abstract class WindowCalls extends AggregateCalls {
    /** The share of the partition up to the row's last peer. */
    public static Column cume_dist() {
        return Column.call("cume_dist");
    }

    /** The row's rank, with no gaps after ties. */
    public static Column dense_rank() {
        return Column.call("dense_rank");
    }

    /** The value some rows earlier; by default in the row before. */
    public static Column lag(Column x, int offset) {
        return Column.call("lag", x, offset);
    }

    /** The value some rows earlier; by default in the row before. The column is given by name. */
    public static Column lag(String x, int offset) {
        return Column.call("lag", functions.col(x), offset);
    }

    /** The value some rows earlier; by default in the row before. */
    public static Column lag(Column x, int offset, @Nullable Object otherwise) {
        return Column.call("lag", x, offset, otherwise);
    }

    /** The value some rows earlier; by default in the row before. The column is given by name. */
    public static Column lag(String x, int offset, @Nullable Object otherwise) {
        return Column.call("lag", functions.col(x), offset, otherwise);
    }

    /** The value some rows earlier; by default in the row before. */
    public static Column lag(Column x, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Column.call("lag", x, offset, otherwise, ignoreNulls);
    }

    /** The value some rows later; by default in the next row. */
    public static Column lead(Column x, int offset) {
        return Column.call("lead", x, offset);
    }

    /** The value some rows later; by default in the next row. The column is given by name. */
    public static Column lead(String x, int offset) {
        return Column.call("lead", functions.col(x), offset);
    }

    /** The value some rows later; by default in the next row. */
    public static Column lead(Column x, int offset, @Nullable Object otherwise) {
        return Column.call("lead", x, offset, otherwise);
    }

    /** The value some rows later; by default in the next row. The column is given by name. */
    public static Column lead(String x, int offset, @Nullable Object otherwise) {
        return Column.call("lead", functions.col(x), offset, otherwise);
    }

    /** The value some rows later; by default in the next row. */
    public static Column lead(Column x, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Column.call("lead", x, offset, otherwise, ignoreNulls);
    }

    /** The value in the frame's nth row. */
    public static Column nth_value(Column x, int n) {
        return Column.call("nth_value", x, n);
    }

    /** The value in the frame's nth row. */
    public static Column nth_value(Column x, int n, boolean ignoreNulls) {
        return Column.call("nth_value", x, n, ignoreNulls);
    }

    /** The row's bucket, from 1, when the partition is cut into even parts. */
    public static Column ntile(int buckets) {
        return Column.call("ntile", buckets);
    }

    /** The row's rank, scaled to run from 0 to 1. */
    public static Column percent_rank() {
        return Column.call("percent_rank");
    }

    /** One more than the number of rows before the row's peers. */
    public static Column rank() {
        return Column.call("rank");
    }

    /** The row's number in its partition, from 1. */
    public static Column row_number() {
        return Column.call("row_number");
    }
}
