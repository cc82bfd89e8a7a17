package dev.troupe.columnar.function.kernel;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;

/** The bounds of each type's values. */
public final class Limits {
    /** The most that the strings computed by one function for one batch may take. */
    private static final int TEXT_BYTES = 1 << 30;

    private Limits() {}

    /** The largest long that is a value of a type of the long lane. */
    public static long largest(DataType type) {
        return switch (type) {
            case DecimalType decimal when !Lane.mayBeWide(type) -> Int128.powerOfTen(decimal.precision()) - 1;
            case IntervalType interval when interval.isYearMonth() -> Integer.MAX_VALUE;
            case Primitive.TINYINT -> Byte.MAX_VALUE;
            case Primitive.SMALLINT -> Short.MAX_VALUE;
            case Primitive.INT, Primitive.DATE -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    public static long smallest(DataType type) {
        return type instanceof DecimalType && !Lane.mayBeWide(type) ? -largest(type) : -largest(type) - 1;
    }

    /** The digits after the point of a decimal or an integer. */
    public static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    /** Refuses string results that are too large for one batch. */
    public static int checkedTextBytes(long bytes, Expression site) {
        if (bytes > TEXT_BYTES) {
            throw Failures.of(ErrorCode.LIMIT_EXCEEDED, site, "makes more than 1 GiB of text for one batch of rows");
        }
        return (int) bytes;
    }
}
