package dev.troupe;

import dev.troupe.spi.Result;
import dev.troupe.syntax.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The calls of a {@link DataFrame} that run it and return its rows. */
public sealed interface Actions permits DataFrame {
    /** Runs the query and returns all rows. */
    default Row[] collect() {
        return collectAsList().toArray(Row[]::new);
    }

    /** Runs the query and returns all rows. */
    default List<Row> collectAsList() {
        return frame().session().run(new Statement.Query(frame().relation()));
    }

    /** Starts the query, and returns its rows as they come. The result can be cancelled, and must be closed. */
    default Result execute() {
        return frame().session().backend().execute(new Statement.Query(frame().relation()));
    }

    /** Runs the query and returns its first {@code count} rows. */
    default List<Row> takeAsList(int count) {
        return frame().limit(count).collectAsList();
    }

    /** Runs the query and returns its first row. It is an error if there is none. */
    default Row first() {
        return takeAsList(1).stream()
                .findFirst()
                .orElseThrow(() ->
                        new TroupeException(ErrorCode.INVALID_QUERY, "The DataFrame has no rows.", Origin.caller()));
    }

    /** Runs the query and returns whether it has no rows. */
    default boolean isEmpty() {
        return takeAsList(1).isEmpty();
    }

    /** Runs the query and counts its rows. */
    default long count() {
        return frame().groupBy().count().collectAsList().getFirst().getLong(0);
    }

    /** The same as {@link #first}. */
    default Row head() {
        return first();
    }

    /** The same as {@link #take}. */
    default Row[] head(int count) {
        return take(count);
    }

    /** Runs the query and returns its first {@code count} rows. */
    default Row[] take(int count) {
        return takeAsList(count).toArray(Row[]::new);
    }

    /** Runs the query and returns its last {@code count} rows. */
    default Row[] tail(int count) {
        if (count < 0) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE, "tail cannot take " + count + " rows.", Origin.caller());
        }
        Deque<Row> last = new ArrayDeque<>();
        try (Stream<Row> rows = stream()) {
            rows.forEach(row -> {
                last.addLast(row);
                if (last.size() > count) {
                    last.removeFirst();
                }
            });
        }
        return last.toArray(Row[]::new);
    }

    /** Starts the query, and returns its rows as they come. Close the stream unless you read it to the end. */
    default Stream<Row> stream() {
        return Results.stream(execute());
    }

    /** Starts the query, and returns its rows as they come. Unless all are read, it holds memory until the session closes. */
    default Iterator<Row> toLocalIterator() {
        return stream().iterator();
    }

    /** Starts the query and returns at once. Cancelling the future, or its timing out, cancels the query. */
    default CompletableFuture<List<Row>> collectAsync() {
        return Results.collectAsync(execute(), row -> row);
    }

    /** Runs the query and returns all rows as records, or as the values of the one column: see {@link TypedOperations#as(Class)}. */
    default <T> List<T> collectAs(Class<T> type) {
        return frame().as(type).collectAsList();
    }

    /** Like {@link #collectAs}, as the rows come. Close the stream unless you read it to the end. */
    default <T> Stream<T> streamAs(Class<T> type) {
        return frame().as(type).stream();
    }

    private DataFrame frame() {
        return (DataFrame) this;
    }
}
