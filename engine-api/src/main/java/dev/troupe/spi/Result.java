package dev.troupe.spi;

import dev.troupe.Row;
import dev.troupe.profile.QueryProgress;
import dev.troupe.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of a running statement. The engine runs only a bounded distance ahead of the reader. */
public interface Result extends AutoCloseable {
    /** The one column with which a statement that changes rows answers, under {@code troupe.session.update-counts}. */
    String UPDATE_COUNT = "troupe.update_count";
    /** Waits until the columns are known. A command that returns nothing has none, and has finished by then. */
    StructType schema();

    /** Waits for the next row; null after the last. */
    @Nullable
    Row next();

    /**
     * How far the statement had come by the last call, or for a command its present query. The call has the figures
     * gathered anew, so they cost nothing unless someone asks. Any thread may call this.
     */
    default QueryProgress progress() {
        return QueryProgress.NONE;
    }

    /** Stops the statement. Any thread may call this; the reader gets {@code QUERY_CANCELLED}. */
    void cancel();

    /** Stops the statement if it still runs, and frees what it holds. */
    @Override
    void close();
}
