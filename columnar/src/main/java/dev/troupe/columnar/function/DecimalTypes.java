package dev.troupe.columnar.function;

import static dev.troupe.types.DecimalType.MAX_PRECISION;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;

/** Spark's rules for the precision and scale of decimal results. */
public final class DecimalTypes {
    /** A result that needs more than 38 digits gives up digits after the point, but keeps this many. */
    private static final int KEPT_SCALE = 6;

    private DecimalTypes() {}

    /** The decimal type that an integer type counts as. */
    static DecimalType of(DataType type) {
        return switch (type) {
            case DecimalType decimal -> decimal;
            case Primitive.TINYINT -> new DecimalType(3, 0);
            case Primitive.SMALLINT -> new DecimalType(5, 0);
            case Primitive.INT -> new DecimalType(10, 0);
            default -> new DecimalType(20, 0);
        };
    }

    /** The decimal type to which a number of any type is converted, where a function needs one. */
    public static DecimalType holding(DataType type) {
        return type == Primitive.FLOAT
                ? new DecimalType(14, 7)
                : type == Primitive.DOUBLE ? new DecimalType(30, 15) : of(type);
    }

    /** The type of an operand beside a decimal, where a literal integer counts only the digits it has. */
    static DecimalType of(Expression operand) {
        return operand instanceof Literal(Long value, DataType type) && type != Primitive.TINYINT
                ? new DecimalType(BigDecimal.valueOf(value).precision(), 0)
                : of(operand.type());
    }

    static DecimalType wider(DecimalType left, DecimalType right) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.min(Math.max(left.scale(), right.scale()), MAX_PRECISION - whole);
        return new DecimalType(whole + scale, scale);
    }

    /** The digits before the point that the result of an arithmetic operator may need. */
    static int wholeDigits(String operator, DecimalType left, DecimalType right) {
        return switch (operator) {
            case "+", "-" -> Math.max(wholeDigits(left), wholeDigits(right)) + 1;
            case "*" -> wholeDigits(left) + wholeDigits(right) + 1;
            case "/" -> wholeDigits(left) + right.scale();
            default -> Math.min(wholeDigits(left), wholeDigits(right));
        };
    }

    static DecimalType result(String operator, DecimalType left, DecimalType right) {
        int whole = wholeDigits(operator, left, right);
        int scale = switch (operator) {
            case "*" -> left.scale() + right.scale();
            case "/" -> Math.max(KEPT_SCALE, left.scale() + right.precision() + 1);
            default -> Math.max(left.scale(), right.scale());
        };
        return whole + scale <= MAX_PRECISION
                ? new DecimalType(whole + scale, scale)
                : new DecimalType(MAX_PRECISION, Math.max(MAX_PRECISION - whole, Math.min(scale, KEPT_SCALE)));
    }

    static int wholeDigits(DecimalType type) {
        return type.precision() - type.scale();
    }
}
