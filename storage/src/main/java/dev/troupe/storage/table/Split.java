package dev.troupe.storage.table;

/**
 * A run of a table's rows that one node reads: plain data. A table lists its splits in order, each of about a
 * hundred thousand rows at most, and a scan reads neighbours faster than strangers.
 */
public sealed interface Split {
    long rowCount();

    /** Rows of a file, starting at a row group. */
    record FileRows(FileIdentity file, long firstRow, long rowCount) implements Split {}

    /** The numbers {@code first}, {@code first + step} and so on. */
    record Numbers(long first, long step, long rowCount) implements Split {}
}
