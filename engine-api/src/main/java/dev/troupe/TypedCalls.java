package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import dev.troupe.udf.Closure;
import dev.troupe.udf.FilterFunction;
import dev.troupe.udf.FlatMapFunction;
import dev.troupe.udf.ForeachFunction;
import dev.troupe.udf.ForeachPartitionFunction;
import dev.troupe.udf.MapFunction;
import dev.troupe.udf.MapPartitionsFunction;
import dev.troupe.udf.PartitionFunction;
import dev.troupe.udf.UserFunction;
import java.io.Serializable;
import java.util.List;

/** Writes the typed calls as calls of a user's function, which gets the columns that its type reads. */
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
        Column array = call(frame.schema(), input, type, TypedFunction.Kind.FLAT_MAP, function, new ArrayType(result));
        return spread(input.select(functions.explode(array).as(RESULT)), result);
    }

    static DataFrame mapPartitions(
            DataFrame frame, Class<?> type, MapPartitionsFunction<?, ?> function, DataType result) {
        return spread(
                overPartitions(
                                frame,
                                "mapPartitions",
                                new TypedPartitionFunction(function, true, new TypedValues(type, frame.schema())),
                                result)
                        .toDF(RESULT),
                result);
    }

    static void foreach(DataFrame frame, Class<?> type, ForeachFunction<?> action) {
        DataFrame input = frame.numbered();
        input.agg(functions.count_if(
                        call(frame.schema(), input, type, TypedFunction.Kind.FOREACH, action, Primitive.BOOLEAN)))
                .collectAsList();
    }

    static void foreachPartition(DataFrame frame, Class<?> type, ForeachPartitionFunction<?> action) {
        overPartitions(
                        frame,
                        "foreachPartition",
                        new TypedPartitionFunction(action, false, new TypedValues(type, frame.schema())),
                        Primitive.BOOLEAN)
                .collectAsList();
    }

    private static DataFrame overPartitions(DataFrame frame, String name, PartitionFunction code, DataType result) {
        Relation placed = Partitioner.placed(frame).relation();
        try {
            UserFunction function =
                    new UserFunction(name, Closure.copyOf(code), List.of(), result.queried(), false, false);
            return frame.derive(new Relation.MapPartitions(placed, function, Origin.caller()));
        } catch (TroupeException e) {
            throw e.at(Origin.caller());
        }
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

    private static DataFrame spread(DataFrame results, DataType type) {
        return type instanceof StructType ? results.select("`" + RESULT + "`.*") : results.toDF("value");
    }
}
