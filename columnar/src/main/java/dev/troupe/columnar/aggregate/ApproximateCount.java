package dev.troupe.columnar.aggregate;

import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.INT;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Objects;

/** {@code approx_count_distinct(x)}: a {@link HyperLogLog} of Spark's hashes. Its bound arguments are the value and the precision. */
final class ApproximateCount implements AggregateFunction {
    private static final double USUAL_ERROR = 0.05;
    private static final double LEAST_ERROR = 0.0005;
    private static final double GREATEST_ERROR = 0.39;

    @Override
    public List<Expression> coerce(Arguments arguments) {
        Object written =
                arguments.values().size() > 1 ? arguments.constant(1, DOUBLE).value() : Double.valueOf(USUAL_ERROR);
        if (!(written instanceof Double error && error >= LEAST_ERROR && error <= GREATEST_ERROR)) {
            throw arguments.invalid("The relative error must be from 0.0005 to 0.39.");
        }
        return List.of(
                arguments.ordered(), new Literal((long) Math.ceil(2 * Math.log(1.106 / error) / Math.log(2)), INT));
    }

    @Override
    public DataType resultType(List<Expression> arguments) {
        return BIGINT;
    }

    @Override
    public List<State> states(AggregateCall call) {
        Expression value = call.arguments().getFirst();
        Expression hash = AggregateFunction.scalar("xxhash64_or_null", call, List.of(value));
        return List.of(new State(
                new HyperLogLog(((Long) Objects.requireNonNull(
                                ((Literal) call.arguments().get(1)).value()))
                        .intValue()),
                hash,
                call.filter(),
                BIGINT,
                call.origin()));
    }

    @Override
    public Literal emptyResult(AggregateCall call) {
        return new Literal(0L, BIGINT);
    }
}
