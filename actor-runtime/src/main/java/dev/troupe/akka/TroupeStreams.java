package dev.troupe.akka;

import akka.Done;
import akka.NotUsed;
import akka.stream.ActorAttributes;
import akka.stream.Attributes;
import akka.stream.Supervision;
import akka.stream.javadsl.Flow;
import akka.stream.javadsl.Keep;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.SaveMode;
import dev.troupe.Session;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows out of a session and into it, as Akka Streams. None of these methods waits, and none of their stages blocks. */
public final class TroupeStreams {
    private static final int CHUNK_ROWS = 256;
    private static final int COMMIT_ROWS = 100_000;
    private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(10);

    /** Resuming after a failure, as the surrounding stream may ask for, would lose rows. */
    private static final Attributes NEVER_RESUME = ActorAttributes.withSupervisionStrategy(_ -> Supervision.stop());

    private TroupeStreams() {}

    /** The rows of a statement, which runs anew for each materialization, as fast as they are demanded. Cancelling stops it. */
    public static Source<Row, NotUsed> source(Session session, String sql) {
        return source(session, sql, Map.of());
    }

    /** Like {@link #source(Session, String)}, with a value for each {@code :name}. */
    public static Source<Row, NotUsed> source(
            Session session, String sql, Map<String, ? extends @Nullable Object> parameters) {
        return source(() -> session.execute(sql, parameters));
    }

    /** Like {@link #source(Session, String)}, for a DataFrame. */
    public static Source<Row, NotUsed> source(DataFrame rows) {
        return source(rows::execute);
    }

    /** Like {@link #sink(Session, String, StructType, int, Duration)}, with a commit every 100,000 rows or 10 seconds. */
    public static Sink<Row, CompletionStage<Long>> sink(Session session, String table, StructType schema) {
        return sink(session, table, schema, COMMIT_ROWS, COMMIT_INTERVAL);
    }

    /**
     * Appends rows to a table by the column names of {@code schema}, and creates the table if there is none. It commits
     * whenever it has {@code commitRows} or {@code commitInterval} has passed, and at the end. After a failure the table has
     * the rows of the commits before it.
     *
     * @return a sink that materializes the number of rows, once all are committed
     */
    public static Sink<Row, CompletionStage<Long>> sink(
            Session session, String table, StructType schema, int commitRows, Duration commitInterval) {
        return Flow.of(Row.class)
                .groupedWithin(commitRows, commitInterval)
                .orElse(Source.single(List.<Row>of()))
                .mapAsync(
                        1,
                        rows -> Blocking.call(() -> {
                            session.createDataFrame(rows, schema)
                                    .write()
                                    .mode(SaveMode.Append)
                                    .saveAsTable(table);
                            return rows.size();
                        }))
                .withAttributes(NEVER_RESUME)
                .toMat(Sink.<Long, Integer>fold(0L, (total, rows) -> total + rows), Keep.right());
    }

    private static Source<Row, NotUsed> source(Supplier<Result> start) {
        return Source.<List<Row>, Result>unfoldResourceAsync(
                        () -> Blocking.call(start),
                        result -> Blocking.call(() -> chunk(result)),
                        result -> Blocking.call(() -> {
                            result.close();
                            return Done.done();
                        }))
                .withAttributes(NEVER_RESUME)
                .mapConcat(rows -> rows);
    }

    private static Optional<List<Row>> chunk(Result result) {
        List<Row> rows = Stream.generate(result::next)
                .limit(CHUNK_ROWS)
                .takeWhile(Objects::nonNull)
                .toList();
        return rows.isEmpty() ? Optional.empty() : Optional.of(rows);
    }
}
