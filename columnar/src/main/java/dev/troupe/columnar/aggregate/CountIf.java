package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.types.Primitive;
import java.util.List;

/** {@code count_if(condition)}: the rows in which the condition is true. */
final class CountIf extends Count {
    @Override
    public List<Expression> coerce(Arguments arguments) {
        return List.of(arguments.only(Primitive.BOOLEAN));
    }

    @Override
    public List<State> states(AggregateCall call) {
        return rowsWhere(call, call.arguments().stream());
    }
}
