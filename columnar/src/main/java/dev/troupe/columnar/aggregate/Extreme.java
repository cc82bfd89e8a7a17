package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code min(x)} and {@code max(x)}, which over booleans are also {@code bool_and} and {@code bool_or}.
 *
 * @param only the one type that the function takes, or null for any
 */
record Extreme(Reduction reduction, @Nullable DataType only) implements AggregateFunction {
    @Override
    public List<Expression> coerce(Arguments arguments) {
        return List.of(only == null ? arguments.ordered() : arguments.only(only));
    }

    @Override
    public List<State> states(AggregateCall call) {
        return List.of(State.of(reduction, call, call.type()));
    }
}
