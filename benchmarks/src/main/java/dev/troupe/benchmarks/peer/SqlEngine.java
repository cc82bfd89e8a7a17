package dev.troupe.benchmarks.peer;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine that runs SQL. */
public interface SqlEngine extends AutoCloseable {
    /** Runs a statement and fetches all its rows. */
    List<List<@Nullable Object>> run(String sql) throws SQLException;

    @Override
    void close() throws SQLException;
}
