package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Comparison.Operator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.ExactCasts;
import dev.troupe.optimizer.plan.ExactCasts.Extent;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares a value in its own type rather than a wider one, so that scans can prune by it. A comparison that holds for
 * all values or for none becomes one with the type's largest value, which keeps it NULL for NULL.
 * <pre>
 * CAST(i AS DECIMAL(11,1)) &lt; 2.5        →  i &lt;= 2
 * CAST(i AS BIGINT) = 3000000000        →  i &gt; 2147483647
 * CAST(i AS BIGINT) IN (1, 3000000000)  →  i IN (1)
 * </pre>
 */
public final class UnwrapCastInComparison implements ExpressionRule {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    /**
     * Where a constant lies among the values of the narrow type.
     *
     * @param floor the largest of them that is not above it; null if all are
     * @param exact whether that is the constant itself
     * @param max the largest of them all
     */
    private record Position(@Nullable Object floor, boolean exact, Object max) {}

    @Override
    public Expression apply(Expression expression, Site site) {
        return switch (expression) {
            case Comparison(Operator operator, Cast cast, Literal(Object constant, var _))
            when constant != null && keepsOrder(cast) -> compare(operator, cast.value(), locate(constant, cast));
            case InList(Cast cast, List<Literal> items) when keepsOrder(cast) -> among(cast, items);
            default -> expression;
        };
    }

    private static boolean keepsOrder(Cast cast) {
        DataType from = cast.value().type();
        if (from == Primitive.DATE) {
            // Where the offset varies, a day can be skipped, and two dates can start at one instant.
            return !cast.lenient()
                    && (cast.type() == Primitive.TIMESTAMP || cast.type() == Primitive.TIMESTAMP_NTZ)
                    && cast.zone().getRules().isFixedOffset();
        }
        return ExactCasts.isExact(from, cast.type());
    }

    private static Expression compare(Operator operator, Expression value, Position position) {
        Literal floor = new Literal(position.floor(), value.type());
        if (position.exact()) {
            return new Comparison(operator, value, floor);
        }
        Literal max = new Literal(position.max(), value.type());
        Expression always = new Comparison(Operator.LESS_OR_EQUAL, value, max);
        Expression never = new Comparison(Operator.GREATER, value, max);
        return switch (operator) {
            case EQUAL -> never;
            case NOT_EQUAL -> always;
            case NOT_DISTINCT -> Literal.FALSE;
            case LESS, LESS_OR_EQUAL -> floor.isNull() ? never : new Comparison(Operator.LESS_OR_EQUAL, value, floor);
            case GREATER, GREATER_OR_EQUAL -> floor.isNull() ? always : new Comparison(Operator.GREATER, value, floor);
        };
    }

    private static Expression among(Cast cast, List<Literal> items) {
        Expression value = cast.value();
        List<Literal> possible = new ArrayList<>();
        Position last = null;
        for (Literal item : items) {
            Object constant = item.value();
            if (constant == null) {
                possible.add(Literal.nullOf(value.type()));
                continue;
            }
            last = locate(constant, cast);
            if (last.exact()) {
                possible.add(new Literal(last.floor(), value.type()));
            }
        }
        return possible.isEmpty() && last != null
                ? compare(Operator.EQUAL, value, last)
                : new InList(value, List.copyOf(possible));
    }

    private static Position locate(Object constant, Cast cast) {
        DataType type = cast.value().type();
        if (type == Primitive.DATE) {
            long offset = cast.zone().getRules().getOffset(Instant.EPOCH).getTotalSeconds() * MICROS_PER_SECOND;
            long rest = Math.floorMod((long) constant, MICROS_PER_DAY) + offset;
            long day = Math.floorDiv((long) constant, MICROS_PER_DAY) + Math.floorDiv(rest, MICROS_PER_DAY);
            return new Position(day, rest % MICROS_PER_DAY == 0, (long) Integer.MAX_VALUE);
        }
        if (type == Primitive.FLOAT) {
            double wide = (double) constant;
            float nearest = (float) wide;
            return new Position(
                    (double) (nearest > wide ? Math.nextDown(nearest) : nearest),
                    nearest == wide || Double.isNaN(wide),
                    Double.NaN);
        }
        Extent extent = Extent.of(type).orElseThrow();
        BigDecimal number = switch (constant) {
            case Long whole -> BigDecimal.valueOf(whole);
            case Double real when Double.isFinite(real) -> new BigDecimal(real);
            case Double real ->
                real < 0 ? extent.min().subtract(BigDecimal.ONE) : extent.max().add(BigDecimal.ONE);
            default -> (BigDecimal) constant;
        };
        BigDecimal floor =
                number.setScale(extent.max().scale(), RoundingMode.FLOOR).min(extent.max());
        boolean below = floor.compareTo(extent.min()) < 0;
        return new Position(
                below ? null : valueOf(floor, type),
                !below && floor.compareTo(number) == 0,
                valueOf(extent.max(), type));
    }

    private static Object valueOf(BigDecimal number, DataType type) {
        return type.isIntegral() ? Long.valueOf(number.longValueExact()) : number;
    }
}
