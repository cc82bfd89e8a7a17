package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;

/** The numeric casts that keep every value as it is, and so keep order and distinctness too. */
public final class ExactCasts {
    private static final BigDecimal FLOAT_INTEGERS = BigDecimal.valueOf(1L << 24);
    private static final BigDecimal DOUBLE_INTEGERS = BigDecimal.valueOf(1L << 53);

    private ExactCasts() {}

    /** The values of an integral or decimal type: those from {@code min} to {@code max}, in steps of their scale. */
    public record Extent(BigDecimal min, BigDecimal max) {
        public static Optional<Extent> of(DataType type) {
            if (type instanceof DecimalType(int precision, int scale)) {
                BigDecimal max = new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
                return Optional.of(new Extent(max.negate(), max));
            }
            if (!type.isIntegral()) {
                return Optional.empty();
            }
            long max = switch ((Primitive) type) {
                case TINYINT -> Byte.MAX_VALUE;
                case SMALLINT -> Short.MAX_VALUE;
                case INT -> Integer.MAX_VALUE;
                default -> Long.MAX_VALUE;
            };
            return Optional.of(new Extent(BigDecimal.valueOf(-max - 1), BigDecimal.valueOf(max)));
        }

        private boolean contains(Extent other) {
            return max.scale() >= other.max.scale() && max.compareTo(other.max) >= 0 && min.compareTo(other.min) <= 0;
        }
    }

    public static boolean isExact(DataType from, DataType to) {
        if (from == Primitive.FLOAT) {
            return to.isFloatingPoint();
        }
        BigDecimal integers = to == Primitive.FLOAT ? FLOAT_INTEGERS : DOUBLE_INTEGERS;
        Optional<Extent> target =
                to.isFloatingPoint() ? Optional.of(new Extent(integers.negate(), integers)) : Extent.of(to);
        return target.isPresent()
                && Extent.of(from).filter(target.get()::contains).isPresent();
    }

    /** The expression without the exact casts around it. */
    public static Expression strip(Expression expression) {
        return expression instanceof Cast cast && isExact(cast.value().type(), cast.type())
                ? strip(cast.value())
                : expression;
    }
}
