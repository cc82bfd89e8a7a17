package dev.troupe;

import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import dev.troupe.udf.Closure;
import dev.troupe.udf.FilterFunction;
import dev.troupe.udf.FlatMapFunction;
import dev.troupe.udf.ForeachFunction;
import dev.troupe.udf.MapFunction;
import dev.troupe.udf.ScalarFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The function of a typed call as a scalar one, of a row's columns. */
final class TypedFunction implements ScalarFunction, Closure.Adapter {
    /** Each stands for the interface of its name. */
    enum Kind {
        FILTER("filter"),
        MAP("map"),
        FLAT_MAP("flatMap"),
        FOREACH("foreach");

        private final String call;

        Kind(String call) {
            this.call = call;
        }

        /** Only a filter may be moved or repeated by the optimizer. */
        UserDefinedFunction of(Serializable function, Class<?> type, StructType columns, DataType result) {
            UserDefinedFunction named = UserDefinedFunction.of(
                            new TypedFunction(this, function, new TypedValues(type, columns)), result)
                    .withName(call);
            return this == FILTER ? named : named.asNondeterministic();
        }
    }

    private final Kind kind;
    private final Serializable function;
    private final TypedValues values;

    private TypedFunction(Kind kind, Serializable function, TypedValues values) {
        this.kind = kind;
        this.function = function;
        this.values = values;
    }

    @Override
    public Object adapted() {
        return function;
    }

    @Override
    public int arity() {
        return values.width();
    }

    @Override
    @SuppressWarnings("unchecked") // Values are decoded to the class that the function was given for.
    public @Nullable Object callWith(@Nullable Object[] arguments) throws Exception {
        Object value = values.of(arguments);
        return switch (kind) {
            case FILTER -> ((FilterFunction<Object>) function).call(value);
            case MAP -> ((MapFunction<Object, ?>) function).call(value);
            case FLAT_MAP -> list(((FlatMapFunction<Object, ?>) function).call(value));
            case FOREACH -> {
                ((ForeachFunction<Object>) function).call(value);
                yield true;
            }
        };
    }

    private static List<Object> list(Iterator<?> values) {
        List<Object> all = new ArrayList<>();
        values.forEachRemaining(all::add);
        return all;
    }
}
