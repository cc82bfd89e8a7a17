package dev.troupe;

import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import dev.troupe.udf.FilterFunction;
import dev.troupe.udf.FlatMapFunction;
import dev.troupe.udf.ForeachFunction;
import dev.troupe.udf.ForeachPartitionFunction;
import dev.troupe.udf.MapFunction;
import dev.troupe.udf.MapPartitionsFunction;
import java.io.Serializable;
import java.util.List;

/** Writes the typed calls as calls of a user's scalar function, which gets the columns that its type reads. */
final class TypedCalls {
    private static final String RESULT = "result of the function";

    private TypedCalls() {}

    static DataFrame filter(DataFrame frame, Class<?> type, FilterFunction<?> test) {
        return frame.withDistinctNames(input ->
                input.filter(call(frame.schema(), input, type, TypedFunction.Kind.FILTER, test, Primitive.BOOLEAN)));
    }

    static DataFrame map(DataFrame frame, Class<?> type, MapFunction<?, ?> function, DataType result) {
        DataFrame input = frame.numbered();
        return spread(
                input.select(call(frame.schema(), input, type, TypedFunction.Kind.MAP, function, result)
                        .as(RESULT)),
                result);
    }

    static DataFrame flatMap(DataFrame frame, Class<?> type, FlatMapFunction<?, ?> function, DataType result) {
        DataFrame input = frame.numbered();
        return explode(
                input,
                call(frame.schema(), input, type, TypedFunction.Kind.FLAT_MAP, function, new ArrayType(result)),
                result);
    }

    static DataFrame mapPartitions(
            DataFrame frame, Class<?> type, MapPartitionsFunction<?, ?> function, DataType result) {
        Column call = TypedFunction.Kind.MAP_PARTITIONS
                .of(function, type, frame.schema(), new ArrayType(result))
                .apply(Column.exactly(Partitioner.ROWS));
        return explode(Partitioner.gather(frame), call, result);
    }

    static void foreach(DataFrame frame, Class<?> type, ForeachFunction<?> action) {
        DataFrame input = frame.numbered();
        input.agg(functions.count_if(
                        call(frame.schema(), input, type, TypedFunction.Kind.FOREACH, action, Primitive.BOOLEAN)))
                .collectAsList();
    }

    static void foreachPartition(DataFrame frame, Class<?> type, ForeachPartitionFunction<?> action) {
        Column call = TypedFunction.Kind.FOREACH_PARTITION
                .of(action, type, frame.schema(), Primitive.BOOLEAN)
                .apply(Column.exactly(Partitioner.ROWS));
        Partitioner.gather(frame).agg(functions.count_if(call)).collectAsList();
    }

    /** {@code input} has the columns of {@code schema}, under names that are all different. */
    private static Column call(
            StructType schema,
            DataFrame input,
            Class<?> type,
            TypedFunction.Kind kind,
            Serializable function,
            DataType result) {
        List<Integer> read = Decoders.columnsRead(type, schema);
        List<Column> columns = input.allColumns();
        return kind.of(
                        function,
                        type,
                        new StructType(read.stream().map(schema::field).toList()),
                        result)
                .apply(read.stream().map(columns::get).toArray(Column[]::new));
    }

    private static DataFrame explode(DataFrame input, Column array, DataType element) {
        return spread(input.select(functions.explode(array).as(RESULT)), element);
    }

    private static DataFrame spread(DataFrame results, DataType type) {
        return type instanceof StructType ? results.select("`" + RESULT + "`.*") : results.toDF("value");
    }
}
