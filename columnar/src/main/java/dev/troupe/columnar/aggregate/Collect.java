package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import java.util.List;

/** {@code collect_list(x)} and {@code collect_set(x)}. */
enum Collect implements AggregateFunction {
    LIST,
    SET;

    @Override
    public List<Expression> coerce(Arguments arguments) {
        return List.of(this == SET ? arguments.ordered() : arguments.only());
    }

    @Override
    public DataType resultType(List<Expression> arguments) {
        return new ArrayType(arguments.getFirst().type());
    }

    @Override
    public List<State> states(AggregateCall call) {
        return List.of((this == SET ? Gathering.THINNED : Gathering.LIST)
                .of(call.arguments().getFirst(), call.filter(), call.origin()));
    }

    @Override
    public Expression result(AggregateCall call, List<? extends Expression> states) {
        return new Coalesce(List.of(
                this == SET
                        ? AggregateFunction.finishing("one_of_each_run", call, List.of(states.getFirst()))
                        : states.getFirst(),
                emptyResult(call)));
    }

    @Override
    public Literal emptyResult(AggregateCall call) {
        return new Literal(List.of(), call.type());
    }
}
