package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import java.util.List;

/** {@code regr_avgy} and {@code regr_avgx}: the mean of one side of the pairs in which neither is NULL. */
final class PairAverage extends Average {
    private final int side;

    PairAverage(int side) {
        super(Reduction.SUM);
        this.side = side;
    }

    @Override
    public List<Expression> coerce(Arguments arguments) {
        Expression value = arguments.with(arguments.values().get(side)).summand();
        Expression other = arguments.with(arguments.values().get(1 - side)).summand();
        return List.of(new Case(List.of(new Case.When(new IsNull(other), Literal.nullOf(value.type()))), value));
    }
}
