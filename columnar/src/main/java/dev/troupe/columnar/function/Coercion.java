package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which types convert to which, by Spark's rules in ANSI mode. Its errors are {@code DATATYPE_MISMATCH}. */
public final class Coercion {
    private static final List<DataType> INTEGERS =
            List.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);
    private static final List<DataType> DATETIMES =
            List.of(Primitive.DATE, Primitive.TIMESTAMP_NTZ, Primitive.TIMESTAMP);

    private Coercion() {}

    /** The type to which branches of {@code CASE}, {@code UNION} or {@code VALUES} are brought, if they have one. */
    public static Optional<DataType> commonType(List<DataType> types) {
        Optional<DataType> common = Optional.of(Primitive.VOID);
        for (DataType type : types) {
            common = common.map(sofar -> wider(sofar, queried(type)));
        }
        return common;
    }

    /** {@code CAST} or {@code TRY_CAST}; the value itself if it has the type already. */
    public static Expression cast(Expression value, DataType type, boolean lenient, CallContext context) {
        DataType from = value.type();
        DataType to = queried(type);
        if (from.equals(to)) {
            return value;
        }
        if (!canCast(queried(from), to) || (lenient && losesKeys(from, to))) {
            throw mismatch("Cannot cast " + describe(value) + " to " + to.sql() + ".", context);
        }
        Optional<Expression> named = NamedTimes.of(value, to, context);
        if (named.isPresent()) {
            return cast(named.get(), to, lenient, context);
        }
        boolean zoned = from.contains(Primitive.TIMESTAMP::equals) || to.contains(Primitive.TIMESTAMP::equals);
        return new Cast(value, to, lenient, zoned ? context.zone() : ZoneOffset.UTC, context.origin());
    }

    /** A cast that the user wrote. It stays over an integer literal, which beside a decimal would count only its digits. */
    public static Expression written(Expression value, DataType type, boolean lenient, CallContext context) {
        return value instanceof Literal && type.isIntegral() && value.type().equals(type)
                ? new Cast(value, type, lenient, ZoneOffset.UTC, context.origin())
                : cast(value, type, lenient, context);
    }

    /** The value as {@code type}, where SQL converts without being asked: for a condition, or a function's argument. */
    public static Expression implicit(Expression value, DataType type, CallContext context) {
        if (!isImplicit(queried(value.type()), queried(type))) {
            throw mismatch("Expected " + type.sql() + ", but found " + describe(value) + ".", context);
        }
        Expression converted = cast(value, type, false, context);
        if (value instanceof Literal) {
            try {
                return Evaluator.fold(converted);
            } catch (TroupeException _) {
                // The error belongs to the first row that gets here, and there may be none.
                return converted;
            }
        }
        return converted;
    }

    /** Whether a cast between these types succeeds for every value. */
    public static boolean alwaysFits(DataType from, DataType to) {
        if (from.equals(to) || from == Primitive.VOID || Lane.of(to) == Lane.BYTES) {
            return true;
        }
        if (from.isNested()) {
            return allParts(from, to, Coercion::alwaysFits);
        }
        if (from.isNumeric() || from == Primitive.BOOLEAN) {
            return to == Primitive.BOOLEAN || to.isFloatingPoint() || (!from.isFloatingPoint() && exactFits(from, to));
        }
        if (from == Primitive.TIMESTAMP && (to == Primitive.BIGINT || to.isFloatingPoint())) {
            return true;
        }
        return (isDatetime(from) && to == Primitive.DATE) || isSameIntervalFamily(from, to);
    }

    /** The type, with the names of fields that {@code model} has in the same places. */
    public static DataType namedLike(DataType type, DataType model) {
        return isSameShape(type, model)
                ? model.withChildren(IntStream.range(0, type.children().size())
                        .mapToObj(i -> namedLike(
                                type.children().get(i), model.children().get(i)))
                        .toList())
                : type;
    }

    private static boolean isSameShape(DataType left, DataType right) {
        return left.isNested()
                && left.getClass() == right.getClass()
                && left.children().size() == right.children().size();
    }

    private static boolean allParts(DataType from, DataType to, BiPredicate<DataType, DataType> test) {
        return isSameShape(from, to)
                && IntStream.range(0, from.children().size())
                        .allMatch(i ->
                                test.test(from.children().get(i), to.children().get(i)));
    }

    /** Whether a lenient cast could make the key of a map NULL. */
    private static boolean losesKeys(DataType from, DataType to) {
        return (from instanceof MapType source
                        && to instanceof MapType target
                        && !alwaysFits(source.keyType(), target.keyType()))
                || (isSameShape(from, to) && !allParts(from, to, (part, wanted) -> !losesKeys(part, wanted)));
    }

    private static @Nullable DataType widerNested(DataType left, DataType right) {
        if (!isSameShape(left, right)
                || (left instanceof StructType a
                        && right instanceof StructType b
                        && !IntStream.range(0, a.size())
                                .allMatch(i -> a.field(i)
                                        .name()
                                        .equalsIgnoreCase(b.field(i).name())))) {
            return null;
        }
        List<DataType> parts = new ArrayList<>();
        for (int i = 0; i < left.children().size(); i++) {
            DataType part = wider(left.children().get(i), right.children().get(i));
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return left.withChildren(parts);
    }

    public static boolean isDatetime(DataType type) {
        return DATETIMES.contains(type);
    }

    static boolean isSameIntervalFamily(DataType left, DataType right) {
        return left instanceof IntervalType a && right instanceof IntervalType b && a.isYearMonth() == b.isYearMonth();
    }

    static String describe(Expression value) {
        return ExpressionText.of(value) + " (" + value.type().sql() + ")";
    }

    static TroupeException mismatch(String problem, CallContext context) {
        return new TroupeException(ErrorCode.DATATYPE_MISMATCH, problem, context.origin());
    }

    /** From a boolean, an integer or a decimal. */
    private static boolean exactFits(DataType from, DataType to) {
        int wholeDigits = from instanceof DecimalType decimal
                ? decimal.precision() - decimal.scale()
                : from == Primitive.BOOLEAN ? 1 : digits(from);
        if (to instanceof DecimalType target) {
            // Rounding may carry into one more digit.
            int carry = target.scale() < Limits.scale(from) ? 1 : 0;
            return target.precision() - target.scale() >= wholeDigits + carry;
        }
        return to.isIntegral()
                && (from.isIntegral() ? INTEGERS.indexOf(from) <= INTEGERS.indexOf(to) : wholeDigits < digits(to));
    }

    private static int digits(DataType integer) {
        return Long.toString(Limits.largest(integer)).length();
    }

    private static DataType queried(DataType type) {
        return type.queried();
    }

    private static boolean isImplicit(DataType from, DataType to) {
        if (from.isNested() || to.isNested()) {
            return from == Primitive.VOID || allParts(from, to, Coercion::isImplicit);
        }
        return from.equals(to)
                || from == Primitive.VOID
                || (to != Primitive.VOID && (from == Primitive.STRING || to == Primitive.STRING))
                || (from.isNumeric() && to.isNumeric())
                || (isDatetime(from) && isDatetime(to))
                || isSameIntervalFamily(from, to);
    }

    private static boolean canCast(DataType from, DataType to) {
        if (from.isNested()) {
            return to == Primitive.STRING || allParts(from, to, Coercion::canCast);
        }
        return isImplicit(from, to) || standsFor(from, to) || standsFor(to, from);
    }

    /** Whether values of {@code other} can be cast to and from the type {@code number}. */
    private static boolean standsFor(DataType number, DataType other) {
        return number.isNumeric()
                && (other == Primitive.BOOLEAN
                        || other == Primitive.TIMESTAMP
                        || (other instanceof IntervalType && !number.isFloatingPoint()));
    }

    private static @Nullable DataType wider(DataType left, DataType right) {
        if (left.equals(right) || right == Primitive.VOID) {
            return left;
        }
        if (left == Primitive.VOID) {
            return right;
        }
        if (left.isNested() || right.isNested()) {
            return widerNested(left, right);
        }
        if (left == Primitive.STRING || right == Primitive.STRING) {
            DataType other = left == Primitive.STRING ? right : left;
            if (other.isNumeric()) {
                return other.isIntegral() ? Primitive.BIGINT : Primitive.DOUBLE;
            }
            return other instanceof IntervalType ? null : other;
        }
        if (left.isIntegral() && right.isIntegral()) {
            return later(INTEGERS, left, right);
        }
        if (left.isNumeric() && right.isNumeric()) {
            return left.isFloatingPoint() || right.isFloatingPoint()
                    ? Primitive.DOUBLE
                    : DecimalTypes.wider(DecimalTypes.of(left), DecimalTypes.of(right));
        }
        if (left instanceof IntervalType a && right instanceof IntervalType b && isSameIntervalFamily(a, b)) {
            List<Unit> units = List.of(a.start(), a.end(), b.start(), b.end());
            return new IntervalType(Collections.min(units), Collections.max(units));
        }
        return isDatetime(left) && isDatetime(right) ? later(DATETIMES, left, right) : null;
    }

    private static DataType later(List<DataType> order, DataType left, DataType right) {
        return order.indexOf(left) > order.indexOf(right) ? left : right;
    }
}
