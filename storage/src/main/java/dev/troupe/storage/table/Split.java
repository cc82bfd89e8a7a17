package dev.troupe.storage.table;

/**
 * A run of a table's rows that one node reads: plain data. A table lists its splits in order, each of about a
 * hundred thousand rows at most, and a scan reads neighbours faster than strangers.
 */
public sealed interface Split {
    /** The bucket of a split whose table has none. */
    int NO_BUCKET = -1;

    long rowCount();

    /** The bucket that all these rows are in, if the table is {@link TableLayout.Bucketed}. */
    default int bucket() {
        return NO_BUCKET;
    }

    /** Rows of a file, starting at a row group. */
    record FileRows(FileIdentity file, long firstRow, long rowCount, int bucket) implements Split {
        public FileRows(FileIdentity file, long firstRow, long rowCount) {
            this(file, firstRow, rowCount, NO_BUCKET);
        }

        public FileRows inBucket(int number) {
            return new FileRows(file, firstRow, rowCount, number);
        }
    }

    /** The numbers {@code first}, {@code first + step} and so on. */
    record Numbers(long first, long step, long rowCount) implements Split {}
}
