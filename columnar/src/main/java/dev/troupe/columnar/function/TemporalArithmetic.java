package dev.troupe.columnar.function;

import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TIMESTAMP_NTZ;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The arithmetic operators on dates, timestamps and intervals. A {@code TIMESTAMP} brings its zone as a third operand. */
final class TemporalArithmetic {
    private static final IntervalType DAYS = new IntervalType(Unit.DAY, Unit.DAY);

    private TemporalArithmetic() {}

    static boolean isTemporal(DataType type) {
        return Coercion.isDatetime(type) || type instanceof IntervalType;
    }

    static Expression bind(Arguments arguments) {
        boolean intervals = Coercion.isSameIntervalFamily(arguments.type(0), arguments.type(1));
        Arguments swapped = arguments.with(arguments.get(1), arguments.get(0));
        return switch (arguments.name()) {
            case "+" -> sum(rank(arguments.type(1)) > rank(arguments.type(0)) ? swapped : arguments);
            case "-" ->
                Coercion.isDatetime(arguments.type(1)) || isDatetimeMinusText(arguments)
                        ? difference(arguments)
                        : sum(arguments);
            case "*" -> scaled(arguments.type(0) instanceof IntervalType ? arguments : swapped);
            case "/" -> scaled(arguments);
            default -> {
                if (!intervals || !arguments.name().equals("div")) {
                    throw arguments.mismatch();
                }
                yield arguments.call(BIGINT, true, arguments.values());
            }
        };
    }

    /** Whether a sum is more than the sum of its operands' longs. */
    static boolean needsCalendar(Call call) {
        DataType left = call.arguments().get(0).type();
        DataType right = call.arguments().get(1).type();
        return left == TIMESTAMP
                || (left == DATE && !right.isIntegral())
                || (left == TIMESTAMP_NTZ && right instanceof IntervalType interval && interval.isYearMonth());
    }

    static Kernel calendarSum(Call call, long sign) {
        DataType left = call.arguments().get(0).type();
        DataType right = call.arguments().get(1).type();
        boolean months = right instanceof IntervalType interval && interval.isYearMonth();
        long day = Dates.MICROS_PER_DAY;
        if (left == DATE) {
            RowFunction function = right == DATE
                    ? row -> row.set(Math.multiplyExact(row.integer(0) - row.integer(1), day))
                    : months
                            ? row -> row.set(Dates.plusMonths(row.integer(0), sign * row.integer(1)))
                            : row -> row.set(row.integer(0) + sign * (row.integer(1) / day));
            return Kernel.rows(call, function);
        }
        WallClock clock = new WallClock(
                call.arguments().getLast() instanceof Literal(Bytes zone, DataType _)
                        ? ZoneId.of(zone.toString())
                        : ZoneOffset.UTC);
        if (right == TIMESTAMP) {
            return Kernel.rows(
                    call,
                    row -> row.set(Math.subtractExact(clock.toLocal(row.integer(0)), clock.toLocal(row.integer(1)))));
        }
        if (months) {
            return Kernel.rows(call, row -> row.set(clock.plus(row.integer(0), sign * row.integer(1), 0)));
        }
        return Kernel.rows(call, row -> {
            long micros = row.integer(1);
            row.set(Math.addExact(clock.plus(row.integer(0), 0, sign * (micros / day)), sign * (micros % day)));
        });
    }

    /** Sets an interval's months or microseconds, rounded half up. */
    static void setRounded(Cursor row, double value) {
        if (value >= -0x1p63 && value < 0x1p63) {
            long whole = (long) value;
            row.set(whole + (long) (2 * (value - (double) whole)));
        } else {
            row.overflow();
        }
    }

    /** In a sum, the operand of the higher rank goes first. */
    private static int rank(DataType type) {
        return Coercion.isDatetime(type) ? 3 : type == STRING ? 2 : type instanceof IntervalType ? 1 : 0;
    }

    private static boolean isDatetimeMinusText(Arguments arguments) {
        return Coercion.isDatetime(arguments.type(0)) && (arguments.type(1) == STRING || arguments.type(1) == VOID);
    }

    private static Expression sum(Arguments arguments) {
        DataType left = arguments.type(0);
        DataType right = arguments.type(1);
        if (left == DATE && right.isIntegral() && right != BIGINT) {
            return arguments.call(DATE, true, arguments.as(List.of(DATE, INT)));
        }
        if (Coercion.isDatetime(left) && right == VOID) {
            return Literal.nullOf(left == DATE ? TIMESTAMP : left);
        }
        if (right instanceof IntervalType interval) {
            if (left == DATE && (interval.isYearMonth() || interval.equals(DAYS))) {
                return arguments.call(DATE, true, arguments.values());
            }
            if (Coercion.isDatetime(left) || (left == STRING && !interval.isYearMonth())) {
                DataType type = left == TIMESTAMP_NTZ ? left : TIMESTAMP;
                Expression moved = zoned(arguments, type, arguments.as(0, type), arguments.get(1));
                return left == STRING ? arguments.cast(moved, STRING) : moved;
            }
        }
        if (arguments.commonType() instanceof IntervalType type) {
            return arguments.call(type, true, arguments.allAs(type));
        }
        throw arguments.mismatch();
    }

    private static Expression difference(Arguments arguments) {
        DataType type = arguments.commonType();
        return zoned(
                arguments,
                type == DATE ? DAYS : IntervalType.DAY_TO_SECOND,
                arguments.as(0, type),
                arguments.as(1, type));
    }

    private static Expression zoned(Arguments arguments, DataType type, Expression left, Expression right) {

        return arguments.call(
                type, true, left.type() == TIMESTAMP ? List.of(left, right, arguments.zone()) : List.of(left, right));
    }

    private static Expression scaled(Arguments arguments) {
        if (!(arguments.type(0) instanceof IntervalType interval) || isTemporal(arguments.type(1))) {
            throw arguments.mismatch();
        }
        IntervalType type = interval.isYearMonth() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND;
        return arguments.call(type, true, List.of(arguments.get(0), arguments.number(1)));
    }
}
