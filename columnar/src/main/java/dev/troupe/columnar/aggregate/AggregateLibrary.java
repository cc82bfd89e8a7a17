package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Binds calls of aggregate functions, by Spark's rules in ANSI mode. */
public final class AggregateLibrary {
    private static final Map<String, AggregateFunction> FUNCTIONS = Map.ofEntries(
            Map.entry("count", new Count()),
            Map.entry("count_if", new CountIf()),
            Map.entry("sum", new Sum()),
            Map.entry("avg", new Average()),
            Map.entry("mean", new Average()),
            Map.entry("min", new Extreme(Reduction.MIN, null)),
            Map.entry("max", new Extreme(Reduction.MAX, null)),
            Map.entry("bool_and", new Extreme(Reduction.MIN, Primitive.BOOLEAN)),
            Map.entry("every", new Extreme(Reduction.MIN, Primitive.BOOLEAN)),
            Map.entry("bool_or", new Extreme(Reduction.MAX, Primitive.BOOLEAN)),
            Map.entry("any", new Extreme(Reduction.MAX, Primitive.BOOLEAN)),
            Map.entry("some", new Extreme(Reduction.MAX, Primitive.BOOLEAN)));

    private AggregateLibrary() {}

    /** The lower-case names of all aggregate functions. */
    public static Set<String> names() {
        return FUNCTIONS.keySet();
    }

    /** Checks and coerces the arguments of one of {@link #names}. {@code count(*)} has none. */
    public static AggregateCall bind(
            String name, List<Expression> arguments, boolean distinct, Expression filter, CallContext context) {
        AggregateFunction function = function(name);
        List<Expression> coerced = function.coerce(new AggregateFunction.Arguments(name, arguments, context));
        return new AggregateCall(name, coerced, distinct, filter, function.resultType(coerced), context.origin());
    }

    /** What must be kept for each group in order to compute {@code call}. Calls with equal states can share them. */
    public static List<State> states(AggregateCall call) {
        return function(call.function()).states(call);
    }

    /** The value of {@code call}, given the final values of its {@link #states}. */
    public static Expression result(AggregateCall call, List<? extends Expression> states) {
        return function(call.function()).result(call, states);
    }

    /** The columns in which a partial aggregation passes on its state for this call. */
    public static List<DataType> stateTypes(AggregateCall call) {
        return states(call).stream().map(State::partialType).toList();
    }

    /** What the call gives for no rows. If that is not NULL, it never gives NULL. */
    public static Literal emptyResult(AggregateCall call) {
        return function(call.function()).emptyResult(call);
    }

    private static AggregateFunction function(String name) {
        return Objects.requireNonNull(FUNCTIONS.get(name), name);
    }
}
