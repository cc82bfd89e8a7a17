package dev.troupe.storage.jdbc;

import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Streams splits out of a database. Each reader has a connection, and waits for it on a thread that is not for computing. */
public final class JdbcScan implements BatchSource {
    private static final int FETCH_ROWS = 2560;
    private static final long BATCH_BYTES = 8 << 20;

    private final RemoteRows table;
    private final Queue<Split.OfDatabase> splits;
    private final int splitCount;
    private final List<ColumnFetch> columns;
    private final Condition filter;
    private final int batchRows;
    private final Reservation memory;
    private final Queue<Cursor> cursors = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    /** There is at least one split, and all are of one table. */
    public JdbcScan(ScanRequest request, List<Split.OfDatabase> splits, Reservation memory) {
        this.splits = new ConcurrentLinkedQueue<>(splits);
        this.memory = memory.child("JDBC scan");
        table = splits.getFirst().table();
        splitCount = splits.size();
        batchRows = request.batchRows();
        FormatOptions options = table.database().options();
        List<RemoteColumn> wanted = request.columns().stream()
                .map(field -> RemoteColumn.named(field.name(), table.columns()))
                .toList();
        columns = wanted.stream()
                .map(column -> new ColumnFetch(column, options.zone()))
                .toList();
        Dialect dialect = table.dialect();
        filter = options.flag("pushDownPredicate", true)
                ? Condition.all(request.domains().entrySet().stream()
                        .map(domain -> Pushdown.of(domain.getValue(), wanted.get(domain.getKey()), dialect))
                        .toList())
                : Condition.ALWAYS;
    }

    @Override
    public BatchSource.Reader newReader() {
        Cursor cursor = new Cursor();
        cursors.add(cursor);
        return cursor;
    }

    @Override
    public int usefulReaders() {
        return splitCount;
    }

    @Override
    public void close() {
        closed = true;
        cursors.forEach(Cursor::stop);
        memory.close();
    }

    private final class Cursor implements BatchSource.Reader {
        private final List<VectorBuilder> builders = columns.stream()
                .map(fetch -> VectorBuilder.of(fetch.column().type(), memory))
                .toList();
        private @Nullable CompletableFuture<Integer> fetching;
        private @Nullable Connection connection;
        private volatile @Nullable PreparedStatement statement;
        private @Nullable ResultSet rows;

        @Override
        public Poll poll() {
            if (fetching == null) {
                fetching = CompletableFuture.supplyAsync(this::fetch, Thread::startVirtualThread);
            }
            if (!fetching.isDone()) {
                return new Poll.Blocked(fetching.exceptionally(_ -> 0));
            }
            if (fetching.isCompletedExceptionally()) {
                throw TroupeException.from(fetching.exceptionNow());
            }
            int count = fetching.join();
            fetching = null;
            return count == 0
                    ? Poll.FINISHED
                    : new Poll.Ready(Batch.of(
                            count, builders.stream().map(VectorBuilder::vector).toList()));
        }

        /** Does not wait, since the database may not be answering. */
        void stop() {
            CompletableFuture<Integer> last = fetching;
            Thread.startVirtualThread(() -> {
                // A cancel that overtakes its statement has no effect, so it is repeated.
                while (last != null && !last.isDone()) {
                    Statements.cancel(statement);
                    last.exceptionally(_ -> 0)
                            .completeOnTimeout(0, 200, TimeUnit.MILLISECONDS)
                            .join();
                }
                Statements.discard(connection);
            });
        }

        private int fetch() {
            builders.forEach(VectorBuilder::clear);
            long before = bytes();
            int count = 0;
            try {
                while (count < batchRows && !closed && (count % 64 != 0 || bytes() - before < BATCH_BYTES)) {
                    ResultSet row = nextRow();
                    if (row == null) {
                        break;
                    }
                    for (int i = 0; i < columns.size(); i++) {
                        columns.get(i).append(row, i + 1, builders.get(i));
                    }
                    count++;
                }
                return count;
            } catch (SQLException e) {
                throw table.database().failure("Reading " + table.name(), e);
            }
        }

        private long bytes() {
            return builders.stream().mapToLong(VectorBuilder::reservedBytes).sum();
        }

        private @Nullable ResultSet nextRow() throws SQLException {
            while (rows == null || !rows.next()) {
                rows = null;
                if (statement != null) {
                    statement.close();
                }
                Split.OfDatabase split = splits.poll();
                if (split == null || closed) {
                    Statements.discard(connection);
                    connection = null;
                    statement = null;
                    return null;
                }
                rows = open(Condition.all(List.of(split.part(), filter)));
            }
            return rows;
        }

        private ResultSet open(Condition condition) throws SQLException {
            Database database = table.database();
            if (connection == null) {
                connection = database.connect();
            }
            String items = columns.isEmpty()
                    ? "1"
                    : table.dialect()
                            .quoted(columns.stream()
                                    .map(fetch -> fetch.column().name())
                                    .toList());
            PreparedStatement query = database.prepare(connection, table.select(items, condition));
            statement = query;
            int fetchRows = database.options().count("fetchsize", 0);
            query.setFetchSize(fetchRows == 0 ? FETCH_ROWS : fetchRows);
            condition.bind(query);
            return query.executeQuery();
        }
    }
}
