package dev.troupe.jdbc;

import dev.troupe.Row;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows behind a result set. */
interface RowSupply extends AutoCloseable {
    /** Null after the last row. */
    @Nullable
    Row next() throws SQLException;

    @Override
    default void close() {}
}
