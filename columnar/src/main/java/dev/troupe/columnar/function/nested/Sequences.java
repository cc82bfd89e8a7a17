package dev.troupe.columnar.function.nested;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongBuilder;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The function {@code sequence}. */
final class Sequences {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Sequences() {}

    /** The bound arguments are the start, the stop, the step if there is one, and last the zone for temporal values. */
    static Expression bind(Arguments arguments) {
        DataType type = Nested.common(arguments, List.of(arguments.type(0), arguments.type(1)));
        if (type.isIntegral()) {
            DataType all = Nested.common(
                    arguments, arguments.values().stream().map(Expression::type).toList());
            if (all.isIntegral()) {
                return arguments.call(new ArrayType(all), arguments.allAs(all));
            }
        }
        boolean temporal = type == Primitive.DATE || type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ;
        if (!temporal || (arguments.size() == 3 && !(arguments.type(2) instanceof IntervalType))) {
            throw arguments.mismatch();
        }
        List<Expression> values = new ArrayList<>(List.of(arguments.as(0, type), arguments.as(1, type)));
        values.addAll(arguments.values().subList(2, arguments.size()));
        ZoneId zone = type == Primitive.TIMESTAMP ? arguments.context().zone() : ZoneOffset.UTC;
        values.add(new Literal(Bytes.of(zone.getId()), Primitive.STRING));
        return arguments.call(new ArrayType(type), List.copyOf(values));
    }

    static Kernel kernel(Call call) {
        DataType type = Lane.elementOf(call.type());
        if (type.isIntegral()) {
            return new Picks(
                    call,
                    (row, result) -> evenSteps(row, row.arguments() == 3 ? row.integer(2) : direction(row), result));
        }
        ZoneId zone = ZoneId.of(String.valueOf(((Literal) call.arguments().getLast()).value()));
        boolean months = call.arguments().get(2).type() instanceof IntervalType step && step.isYearMonth();
        return new Picks(call, (row, result) -> {
            long step = row.arguments() == 4 ? row.integer(2) : direction(row) * MICROS_PER_DAY;
            if (!months && type == Primitive.DATE && Math.abs(step) < MICROS_PER_DAY) {
                row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "needs a step of at least a day");
            } else if (!months && type == Primitive.DATE && step % MICROS_PER_DAY == 0) {
                evenSteps(row, step / MICROS_PER_DAY, result);
            } else if (!months && (type == Primitive.TIMESTAMP_NTZ || Math.abs(step) < MICROS_PER_DAY)) {
                evenSteps(row, step, result);
            } else {
                calendarSteps(row, step, months, type == Primitive.DATE ? MICROS_PER_DAY : 1, zone, result);
            }
        });
    }

    private static long direction(Cursor row) {
        return row.integer(0) <= row.integer(1) ? 1 : -1;
    }

    private static void checkStep(Cursor row, long step) {
        if (row.integer(0) != row.integer(1) && Long.signum(step) != direction(row)) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "has a step that does not lead from its start to its stop");
        }
    }

    private static void evenSteps(Cursor row, long step, Picks result) {
        checkStep(row, step);
        long start = row.integer(0);
        // The distance may need all 64 bits.
        long steps = step == 0 ? 0 : Long.divideUnsigned((row.integer(1) - start) * direction(row), Math.abs(step));
        result.expect(steps < 0 ? Long.MAX_VALUE : steps);
        for (long i = 0; i <= steps; i++) {
            ((LongBuilder) result.fresh()).appendLong(start + i * step);
        }
    }

    /** Months and whole days are added on the wall clock. Each value is counted from the start, so the 31st comes back. */
    private static void calendarSteps(Cursor row, long step, boolean months, long unit, ZoneId zone, Picks result) {
        checkStep(row, step);
        ZonedDateTime start = Instant.EPOCH
                .plus(Math.multiplyExact(row.integer(0), unit), ChronoUnit.MICROS)
                .atZone(zone);
        long stop = Math.multiplyExact(row.integer(1), unit);
        for (long i = 0; i == 0 || step != 0; i++) {
            ZonedDateTime time = months
                    ? start.plusMonths(i * step)
                    : start.plusDays(i * (step / MICROS_PER_DAY)).plus(i * (step % MICROS_PER_DAY), ChronoUnit.MICROS);
            long micros = (Long) Objects.requireNonNull(Values.fromExternal(time.toInstant(), Primitive.TIMESTAMP));
            if (step > 0 ? micros > stop : micros < stop) {
                return;
            }
            ((LongBuilder) result.fresh()).appendLong(Math.floorDiv(micros, unit));
        }
    }
}
