package dev.troupe.columnar.aggregate;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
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

/** An aggregate function: a signature, a few {@link State}s for each group, and an expression over them. */
interface AggregateFunction {
    /** The arguments as the user wrote them. */
    record Arguments(String function, List<Expression> values, CallContext context) {
        Expression only() {
            return values.getFirst();
        }

        List<Expression> allAs(DataType type) {
            return values.stream()
                    .map(value -> Coercion.implicit(value, type, context))
                    .toList();
        }

        Expression only(DataType type) {
            return Coercion.implicit(only(), type, context);
        }

        /** The only argument, as something that can be added up. */
        Expression summand() {
            DataType type = only().type();
            if (type.isIntegral() || type instanceof DecimalType || type instanceof IntervalType) {
                return only();
            }
            if (type.isFloatingPoint() || type == Primitive.STRING || type == Primitive.VOID) {
                return only(Primitive.DOUBLE);
            }
            throw new TroupeException(
                    ErrorCode.DATATYPE_MISMATCH,
                    "`%s` needs a number or an interval, but %s is %s."
                            .formatted(function, ExpressionText.of(only()), type.sql()),
                    context.origin());
        }
    }

    /** A scalar call that is part of computing {@code call}. It must not depend on the session. */
    static Expression scalar(String function, AggregateCall call, List<Expression> arguments) {
        return FunctionLibrary.bind(function, arguments, new CallContext(call.origin(), ZoneOffset.UTC, Instant.EPOCH));
    }

    List<Expression> coerce(Arguments arguments);

    DataType resultType(List<Expression> arguments);

    List<State> states(AggregateCall call);

    default Expression result(AggregateCall call, List<? extends Expression> states) {
        return states.getFirst();
    }

    default Literal emptyResult(AggregateCall call) {
        return Literal.nullOf(call.type());
    }
}
