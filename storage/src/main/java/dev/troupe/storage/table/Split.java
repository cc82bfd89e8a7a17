package dev.troupe.storage.table;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.storage.jdbc.Condition;
import dev.troupe.storage.jdbc.RemoteRows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run of a table's rows that one node reads: plain data. A table lists its splits in order, and a scan reads neighbours faster than strangers. */
public sealed interface Split {
    /** The bucket of a split whose table has none. */
    int NO_BUCKET = -1;

    /** An estimate for text files. */
    long rowCount();

    /** The bucket that all these rows are in, if the table is {@link TableLayout.Bucketed}. */
    default int bucket() {
        return NO_BUCKET;
    }

    /** A piece of a file, with all that a worker must know in order to read it. */
    record OfFile(FileSpec spec, Piece piece, List<Literal> partition, int bucket) implements Split {
        @Override
        public long rowCount() {
            return piece.rowCount();
        }
    }

    /** The rows of another database that meet {@code part}. Their count is an estimate, and a second read may give others. */
    record OfDatabase(RemoteRows table, Condition part, long rowCount) implements Split {}

    /** The numbers {@code first}, {@code first + step} and so on. */
    record Numbers(long first, long step, long rowCount) implements Split {}

    /** A program's own rows, by the names of their columns, as {@link dev.troupe.columnar.vector.Values} describes them. */
    record OfValues(Map<String, List<@Nullable Object>> columns, long rowCount) implements Split {}

    /** A part of a file, as its format cuts it. */
    sealed interface Piece {
        FileIdentity file();

        long rowCount();
    }

    /** Rows of a columnar file, starting at a row group: about a hundred thousand at most. */
    record FileRows(FileIdentity file, long firstRow, long rowCount) implements Piece {}

    /** The records of a text file that end in its blocks from {@code firstBlock} up to {@code endBlock}. */
    record TextBlocks(FileIdentity file, int firstBlock, int endBlock, long rowCount) implements Piece {}
}
