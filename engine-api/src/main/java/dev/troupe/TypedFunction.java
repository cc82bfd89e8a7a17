package dev.troupe;

import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import dev.troupe.udf.Closure;
import dev.troupe.udf.FilterFunction;
import dev.troupe.udf.FlatMapFunction;
import dev.troupe.udf.ForeachFunction;
import dev.troupe.udf.ForeachPartitionFunction;
import dev.troupe.udf.MapFunction;
import dev.troupe.udf.MapPartitionsFunction;
import dev.troupe.udf.ScalarFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The function of a typed call as a scalar one: of a row's columns, or of an array from {@link Partitioner}. */
final class TypedFunction implements ScalarFunction, Closure.Adapter {
    /** Each stands for the interface of its name. */
    enum Kind {
        FILTER("filter"),
        MAP("map"),
        FLAT_MAP("flatMap"),
        FOREACH("foreach"),
        MAP_PARTITIONS("mapPartitions"),
        FOREACH_PARTITION("foreachPartition");

        private final String call;

        Kind(String call) {
            this.call = call;
        }

        /** Only a filter may be moved or repeated by the optimizer. */
        UserDefinedFunction of(Serializable function, Class<?> type, StructType columns, DataType result) {
            UserDefinedFunction named = UserDefinedFunction.of(new TypedFunction(this, function, type, columns), result)
                    .withName(call);
            return this == FILTER ? named : named.asNondeterministic();
        }
    }

    private record Reading(StructType columns, Function<Row, Object> decoder) {}

    private final Kind kind;
    private final Serializable function;
    private final Class<?> type;
    private final String columns;
    private transient @Nullable Reading reading;

    private TypedFunction(Kind kind, Serializable function, Class<?> type, StructType columns) {
        this.kind = kind;
        this.function = function;
        this.type = type;
        this.columns = columns.sql();
    }

    @Override
    public Object adapted() {
        return function;
    }

    @Override
    public int arity() {
        return kind == Kind.MAP_PARTITIONS || kind == Kind.FOREACH_PARTITION
                ? 1
                : reading().columns().size();
    }

    @Override
    @SuppressWarnings("unchecked") // Values are decoded to the class that the function was given for.
    public @Nullable Object callWith(@Nullable Object[] arguments) throws Exception {
        return switch (kind) {
            case FILTER -> ((FilterFunction<Object>) function).call(value(arguments));
            case MAP -> ((MapFunction<Object, ?>) function).call(value(arguments));
            case FLAT_MAP -> list(((FlatMapFunction<Object, ?>) function).call(value(arguments)));
            case MAP_PARTITIONS -> list(((MapPartitionsFunction<Object, ?>) function).call(partition(arguments)));
            case FOREACH -> {
                ((ForeachFunction<Object>) function).call(value(arguments));
                yield true;
            }
            case FOREACH_PARTITION -> {
                ((ForeachPartitionFunction<Object>) function).call(partition(arguments));
                yield true;
            }
        };
    }

    /** The caller uses the array again, and the user may keep a row. */
    private Object value(@Nullable Object[] arguments) {
        Reading own = reading();
        return own.decoder().apply(new Row(own.columns(), type == Row.class ? arguments.clone() : arguments));
    }

    private Iterator<Object> partition(@Nullable Object[] arguments) {
        return Partitioner.inOrder((List<?>) Objects.requireNonNull(arguments[0]))
                .map(this::value)
                .iterator();
    }

    private static List<Object> list(Iterator<?> values) {
        List<Object> all = new ArrayList<>();
        values.forEachRemaining(all::add);
        return all;
    }

    private Reading reading() {
        if (reading == null) {
            StructType schema = StructType.fromDDL(columns);
            reading = new Reading(schema, Decoders.ofRows(type, schema));
        }
        return reading;
    }
}
