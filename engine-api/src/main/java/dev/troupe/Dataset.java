package dev.troupe;

import dev.troupe.udf.FilterFunction;
import dev.troupe.udf.FlatMapFunction;
import dev.troupe.udf.ForeachFunction;
import dev.troupe.udf.ForeachPartitionFunction;
import dev.troupe.udf.MapFunction;
import dev.troupe.udf.MapPartitionsFunction;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A DataFrame whose rows Java code sees as records, or as the values of its one column. {@link #toDF} leads back to all
 * other calls.
 *
 * <p>Functions run on the workers. Each thread has its own copy of what they capture, and after a node is lost they may
 * see a row again.
 */
public final class Dataset<T> {
    private final DataFrame frame;
    private final Class<T> type;
    private final Function<Row, T> decoder;

    Dataset(DataFrame frame, Class<T> type) {
        this.frame = frame;
        this.type = type;
        decoder = Decoders.ofRows(type, frame.schema());
    }

    /** The same rows as a DataFrame. */
    public DataFrame toDF() {
        return frame;
    }

    /** The same rows as a DataFrame whose columns have these names. */
    public DataFrame toDF(String... names) {
        return frame.toDF(names);
    }

    /** Keeps the values that pass a test. */
    public Dataset<T> filter(FilterFunction<T> test) {
        return TypedCalls.filter(frame, type, test).as(type);
    }

    /** Keeps the rows for which the condition is true. */
    public Dataset<T> filter(Column condition) {
        return frame.filter(condition).as(type);
    }

    /** Makes a record or a value of each value. */
    public <R> Dataset<R> map(MapFunction<T, R> function, Class<R> result) {
        return TypedCalls.map(frame, type, function, JavaTypes.of(result)).as(result);
    }

    /** Makes any number of records or values of each value. */
    public <R> Dataset<R> flatMap(FlatMapFunction<T, R> function, Class<R> result) {
        return TypedCalls.flatMap(frame, type, function, JavaTypes.of(result)).as(result);
    }

    /**
     * Makes any number of records or values of each partition that has rows. The partitions are those of a
     * {@code repartition}, {@code coalesce}, {@code sortWithinPartitions} or {@code orderBy} right before this call, and
     * otherwise runs of some thousand rows. A partition may be larger than memory, and so may its results.
     */
    public <R> Dataset<R> mapPartitions(MapPartitionsFunction<T, R> function, Class<R> result) {
        return TypedCalls.mapPartitions(frame, type, function, JavaTypes.of(result))
                .as(result);
    }

    /** Runs the query, and hands each value to {@code action} on the workers. */
    public void foreach(ForeachFunction<T> action) {
        TypedCalls.foreach(frame, type, action);
    }

    /** Runs the query, and hands each {@linkplain #mapPartitions partition} to {@code action} on the workers. */
    public void foreachPartition(ForeachPartitionFunction<T> action) {
        TypedCalls.foreachPartition(frame, type, action);
    }

    /** Runs the query and returns all values. */
    public List<T> collectAsList() {
        return Results.collect(frame.execute(), decoder);
    }

    /** Starts the query and returns at once. Cancelling the future, or its timing out, cancels the query. */
    public CompletableFuture<List<T>> collectAsync() {
        return Results.collectAsync(frame.execute(), decoder);
    }

    /** Starts the query, and returns its values as they come. Close the stream unless you read it to the end. */
    public Stream<T> stream() {
        return frame.stream().map(decoder);
    }

    /** Runs the query and returns its first {@code count} values. */
    public List<T> takeAsList(int count) {
        return Results.collect(frame.limit(count).execute(), decoder);
    }

    /** Runs the query and returns its first value. It is an error if there is none. */
    public T first() {
        return decoder.apply(frame.first());
    }

    /** Runs the query and counts its rows. */
    public long count() {
        return frame.count();
    }

    /** Prints the first 20 rows as a table. */
    public void show() {
        frame.show();
    }

    @Override
    public String toString() {
        return frame.toString();
    }
}
