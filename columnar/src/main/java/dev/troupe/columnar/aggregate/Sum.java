package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.util.List;

/** {@code sum(x)} and {@code try_sum(x)}. */
record Sum(Reduction reduction) implements AggregateFunction {
    private static final int EXTRA_DIGITS = 10;

    @Override
    public List<Expression> coerce(Arguments arguments) {
        return List.of(arguments.summand());
    }

    @Override
    public DataType resultType(List<Expression> arguments) {
        return typeOf(arguments.getFirst().type());
    }

    @Override
    public List<State> states(AggregateCall call) {
        return List.of(State.of(reduction, call, call.type()));
    }

    static DataType typeOf(DataType summand) {
        if (summand instanceof DecimalType(int precision, int scale)) {
            return new DecimalType(Math.min(DecimalType.MAX_PRECISION, precision + EXTRA_DIGITS), scale);
        }
        return summand.isIntegral() ? Primitive.BIGINT : summand;
    }
}
