package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/** {@code avg(x)}: a sum divided by a count. */
class Average implements AggregateFunction {
    private static final int EXTRA_DIGITS = 4;
    private static final DecimalType ANY_INTEGER_SUM = new DecimalType(DecimalType.MAX_PRECISION, 0);
    private static final DecimalType ANY_COUNT = new DecimalType(20, 0);

    private final Reduction summing;

    Average(Reduction summing) {
        this.summing = summing;
    }

    @Override
    public List<Expression> coerce(Arguments arguments) {
        return List.of(arguments.summand());
    }

    @Override
    public DataType resultType(List<Expression> arguments) {
        return switch (arguments.getFirst().type()) {
            case DecimalType(int precision, int scale) ->
                new DecimalType(
                        Math.min(DecimalType.MAX_PRECISION, precision + EXTRA_DIGITS),
                        Math.min(DecimalType.MAX_PRECISION, scale + EXTRA_DIGITS));
            case IntervalType interval ->
                interval.isYearMonth() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND;
            default -> Primitive.DOUBLE;
        };
    }

    @Override
    public List<State> states(AggregateCall call) {
        DataType summand = call.arguments().getFirst().type();
        DataType sum = summand.isIntegral() ? ANY_INTEGER_SUM : Sum.typeOf(summand);
        return List.of(State.of(summing, call, sum), State.of(Reduction.COUNT, call, Primitive.BIGINT));
    }

    /** Where the count is 0 the sum is NULL, so the division is never by zero. */
    @Override
    public Expression result(AggregateCall call, List<? extends Expression> states) {
        CallContext context = new CallContext(call.origin(), ZoneOffset.UTC, Instant.EPOCH);
        Expression sum = states.get(0);
        Expression count = states.get(1);
        if (call.type() instanceof DecimalType) {
            // Rounded once, straight to the scale of the result.
            Call.Traits traits = new Call.Traits(true, false, true, true);
            Call quotient = new Call(
                    "/",
                    List.of(sum, Coercion.cast(count, ANY_COUNT, false, context)),
                    call.type(),
                    traits,
                    call.origin());
            return summing == Reduction.TRY_SUM ? quotient.lenient() : quotient;
        }
        Expression dividend =
                call.type() == Primitive.DOUBLE ? Coercion.cast(sum, Primitive.DOUBLE, false, context) : sum;
        return FunctionLibrary.bind("/", List.of(dividend, count), context);
    }
}
