package dev.troupe;

import dev.troupe.types.StructType;
import dev.troupe.udf.FilterFunction;
import dev.troupe.udf.FlatMapFunction;
import dev.troupe.udf.ForeachFunction;
import dev.troupe.udf.ForeachPartitionFunction;
import dev.troupe.udf.MapFunction;
import dev.troupe.udf.MapPartitionsFunction;

/** The calls of a {@link DataFrame} that hand its rows to Java code. {@link Dataset} says how that code runs. */
public sealed interface TypedOperations permits DataFrame {
    /**
     * These rows as records, or as the values of their one column. A component takes the column of its name, whatever the
     * case and the underscores. A column that is missing, or that its component cannot hold, is reported at once.
     */
    default <T> Dataset<T> as(Class<T> type) {
        return new Dataset<>((DataFrame) this, type);
    }

    /** Keeps the rows that pass a test. */
    default DataFrame filter(FilterFunction<Row> test) {
        return as(Row.class).filter(test).toDF();
    }

    /** Makes a record or a value of each row. */
    default <R> Dataset<R> map(MapFunction<Row, R> function, Class<R> result) {
        return as(Row.class).map(function, result);
    }

    /** Makes a row with these columns of each row. */
    default DataFrame map(MapFunction<Row, Row> function, StructType columns) {
        return TypedCalls.map((DataFrame) this, Row.class, function, columns);
    }

    /** Makes any number of records or values of each row. */
    default <R> Dataset<R> flatMap(FlatMapFunction<Row, R> function, Class<R> result) {
        return as(Row.class).flatMap(function, result);
    }

    /** Makes any number of rows with these columns of each row. */
    default DataFrame flatMap(FlatMapFunction<Row, Row> function, StructType columns) {
        return TypedCalls.flatMap((DataFrame) this, Row.class, function, columns);
    }

    /** See {@link Dataset#mapPartitions}. */
    default <R> Dataset<R> mapPartitions(MapPartitionsFunction<Row, R> function, Class<R> result) {
        return as(Row.class).mapPartitions(function, result);
    }

    /** Like {@link Dataset#mapPartitions}, for rows with these columns. */
    default DataFrame mapPartitions(MapPartitionsFunction<Row, Row> function, StructType columns) {
        return TypedCalls.mapPartitions((DataFrame) this, Row.class, function, columns);
    }

    /** Runs the query, and hands each row to {@code action} on the workers. */
    default void foreach(ForeachFunction<Row> action) {
        as(Row.class).foreach(action);
    }

    /** Runs the query, and hands each partition to {@code action} on the workers. */
    default void foreachPartition(ForeachPartitionFunction<Row> action) {
        as(Row.class).foreachPartition(action);
    }
}
