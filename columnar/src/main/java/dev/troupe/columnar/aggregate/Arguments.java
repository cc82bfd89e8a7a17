package dev.troupe.columnar.aggregate;

import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import java.util.List;

/**
 * The arguments of an aggregate as the user wrote them.
 *
 * @param order the keys of WITHIN GROUP, each a call of {@code sort_key(x, ascending, nullsFirst)}
 */
record Arguments(String function, List<Expression> values, List<Call> order, boolean distinct, CallContext context) {
    Expression only() {
        return values.getFirst();
    }

    Expression only(DataType type) {
        return Coercion.implicit(only(), type, context);
    }

    List<Expression> allAs(DataType type) {
        return values.stream()
                .map(value -> Coercion.implicit(value, type, context))
                .toList();
    }

    /** The same call with one other argument. */
    Arguments with(Expression value) {
        return new Arguments(function, List.of(value), order, distinct, context);
    }

    /** The first argument, as something that can be added up. */
    Expression summand() {
        DataType type = only().type();
        if (type.isIntegral() || type instanceof DecimalType || type instanceof IntervalType) {
            return only();
        }
        if (type.isFloatingPoint() || type == STRING || type == VOID) {
            return only(DOUBLE);
        }
        if (type == TIMESTAMP) {
            return Coercion.cast(only(), DOUBLE, false, context);
        }
        throw mismatch("a number or an interval");
    }

    /** The first argument, as something that can be compared. */
    Expression ordered() {
        if (only().type().contains(MapType.class::isInstance)) {
            throw mismatch("values that can be compared");
        }
        return only();
    }

    Literal constant(int index, DataType type) {
        Expression value = values.get(index);
        if (!value.columns().isEmpty() || !value.isDeterministic()) {
            throw new TroupeException(
                    ErrorCode.DATATYPE_MISMATCH,
                    "Argument %d of `%s` must be a constant.".formatted(index + 1, function),
                    context.origin());
        }
        return Evaluator.fold(Coercion.implicit(value, type, context));
    }

    /** What the first key of WITHIN GROUP sorts by. */
    Expression orderedValue() {
        return order.getFirst().arguments().getFirst();
    }

    boolean isDescending() {
        return order.getFirst().arguments().get(1).equals(Literal.FALSE);
    }

    TroupeException mismatch(String wanted) {
        return new TroupeException(
                ErrorCode.DATATYPE_MISMATCH,
                "`%s` needs %s, but %s is %s."
                        .formatted(
                                function,
                                wanted,
                                ExpressionText.of(only()),
                                only().type().sql()),
                context.origin());
    }

    TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_PARAMETER_VALUE, problem, context.origin());
    }
}
