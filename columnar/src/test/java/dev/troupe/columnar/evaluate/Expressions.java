package dev.troupe.columnar.evaluate;

import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.vector.Values;
import dev.troupe.text.ValueText;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.Arrays;

/** Builds expressions for tests. */
public final class Expressions {
    public static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");
    public static final CallContext CONTEXT =
            new CallContext(new Origin.CallSite("the test"), ZONE, Instant.parse("2024-05-01T03:00:00Z"));

    private Expressions() {}

    /** A bound call. Arguments that are not expressions become literals. */
    public static Expression call(String function, Object... arguments) {
        return FunctionLibrary.bind(
                function, Arrays.stream(arguments).map(Expressions::of).toList(), CONTEXT);
    }

    public static Expression cast(Object value, DataType type) {
        return Coercion.cast(of(value), type, false, CONTEXT);
    }

    public static Expression tryCast(Object value, DataType type) {
        return Coercion.cast(of(value), type, true, CONTEXT);
    }

    public static Expression of(Object value) {
        if (value instanceof Expression expression) {
            return expression;
        }
        DataType type = switch (value) {
            case null -> Primitive.VOID;
            case Boolean _ -> Primitive.BOOLEAN;
            case Integer _ -> Primitive.INT;
            case Long _ -> Primitive.BIGINT;
            case Float _ -> Primitive.FLOAT;
            case Double _ -> Primitive.DOUBLE;
            case BigDecimal number -> new DecimalType(Math.max(number.precision(), number.scale()), number.scale());
            case LocalDate _ -> Primitive.DATE;
            case Instant _ -> Primitive.TIMESTAMP;
            case LocalDateTime _ -> Primitive.TIMESTAMP_NTZ;
            case Period _ -> IntervalType.YEAR_TO_MONTH;
            case Duration _ -> IntervalType.DAY_TO_SECOND;
            case byte[] _ -> Primitive.BINARY;
            default -> Primitive.STRING;
        };
        return new Literal(Values.fromExternal(value, type), type);
    }

    /** The value of a constant expression as text, or the code of its error. */
    public static String outcome(Expression constant) {
        try {
            Object value = Values.toExternal(Evaluator.fold(constant).value(), constant.type());
            return value == null ? "NULL" : ValueText.cast(value, constant.type(), ZONE);
        } catch (TroupeException e) {
            return e.code().name();
        }
    }
}
