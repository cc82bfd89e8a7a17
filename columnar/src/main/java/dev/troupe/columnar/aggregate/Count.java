package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.stream.Stream;

/** {@code count(x, …)}: the rows in which no argument is NULL. */
class Count implements AggregateFunction {
    @Override
    public List<Expression> coerce(Arguments arguments) {
        return arguments.values();
    }

    @Override
    public DataType resultType(List<Expression> arguments) {
        return Primitive.BIGINT;
    }

    @Override
    public List<State> states(AggregateCall call) {
        if (call.arguments().size() == 1) {
            return List.of(State.of(Reduction.COUNT, call, Primitive.BIGINT));
        }
        return rowsWhere(call, call.arguments().stream().map(argument -> new Not(new IsNull(argument))));
    }

    @Override
    public Literal emptyResult(AggregateCall call) {
        return new Literal(0L, Primitive.BIGINT);
    }

    static List<State> rowsWhere(AggregateCall call, Stream<? extends Expression> conditions) {
        // The call's own filter is a guard of the conditions, which a conjunction would be only where it is false.
        Expression counted = And.of(conditions.toList());
        Expression filter = call.filter().equals(Literal.TRUE)
                ? counted
                : new Case(List.of(new Case.When(call.filter(), counted)), Literal.FALSE);
        return List.of(new State(Reduction.COUNT, Literal.TRUE, filter, Primitive.BIGINT, call.origin()));
    }
}
