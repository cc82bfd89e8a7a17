package dev.troupe.columnar.function.time;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_DAY;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_HOUR;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_MINUTE;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_SECOND;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TIMESTAMP_NTZ;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Functions that count, cut and build timestamps and intervals in the units of the calendar. */
public final class CalendarFunctions {
    private static final List<String> DAYS =
            List.of("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY");
    private static final DecimalType SECONDS = new DecimalType(18, 6);
    private static final int TIMESTAMP_FIELDS = 6;
    private static final double MONTHS_ROUNDING = 1e8;

    private CalendarFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "date_trunc(unit, timestamp)",
                                "The start of the timestamp's 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second' or 'millisecond'; NULL for other units.")
                        .makesNulls()
                        .canFail()
                        .binds(arguments -> arguments.call(
                                TIMESTAMP,
                                List.of(arguments.as(0, STRING), arguments.as(1, TIMESTAMP), arguments.zone())))
                        .rowsFor(CalendarFunctions::truncate),
                function(
                                "timestampadd(unit, n, timestamp)",
                                "The timestamp so many units later, from MICROSECOND to YEAR.")
                        .alias("timestamp_add")
                        .binds(CalendarFunctions::bindAdd),
                function(
                                "timestampdiff(unit, start, end)",
                                "The whole units from start to end on the wall clock, from MICROSECOND to YEAR.")
                        .alias("timestamp_diff", "timediff")
                        .canFail()
                        .binds(arguments -> arguments.call(
                                BIGINT,
                                List.of(
                                        unit(arguments),
                                        arguments.as(1, TIMESTAMP_NTZ),
                                        arguments.as(2, TIMESTAMP_NTZ))))
                        .rowsFor(call -> call.arguments().getFirst().type().equals(IntervalType.YEAR_TO_MONTH)
                                ? row -> row.set(wholeMonths(row.integer(1), row.integer(2)) / row.integer(0))
                                : row -> row.set(Math.subtractExact(row.integer(2), row.integer(1)) / row.integer(0))),
                function(
                                "months_between(end, start[, round])",
                                "The months from start to end, with 31 days to a month; rounded to 8 digits unless round is false.")
                        .canFail()
                        .binds(arguments -> arguments.call(
                                DOUBLE,
                                List.of(
                                        arguments.as(0, TIMESTAMP),
                                        arguments.as(1, TIMESTAMP),
                                        arguments.size() > 2 ? arguments.as(2, BOOLEAN) : Literal.TRUE,
                                        arguments.zone())))
                        .rowsFor(CalendarFunctions::monthsBetween),
                function("next_day(date, day)", "The first later date that is this day of the week, such as 'Mon'.")
                        .takes(DATE, STRING)
                        .returns(DATE)
                        .canFail()
                        .rowsFor(call -> {
                            Prepared<Integer> day = new Prepared<>(call, 1, CalendarFunctions::dayOfWeek);
                            return row -> {
                                if (day.of(row) < 0) {
                                    row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "names no day of the week");
                                }
                                row.set(row.integer(0)
                                        + 1
                                        + Math.floorMod(day.of(row) - Dates.weekday(row.integer(0) + 1), DAYS.size()));
                            };
                        }),
                making(
                                "make_timestamp(year[, month, day, hour, minute, second[, zone]])",
                                "The instant with these fields in a zone, or in the session's; with one argument, the start of a date.",
                                TIMESTAMP)
                        .alias("make_timestamp_ltz"),
                making(
                        "make_timestamp_ntz(year[, month, day, hour, minute, second])",
                        "The wall-clock time with these fields; with one argument, the start of a date.",
                        TIMESTAMP_NTZ),
                function(
                                "try_make_timestamp(year[, month, day, hour, minute, second[, zone]])",
                                "As make_timestamp, but NULL for fields out of range.")
                        .alias("try_make_timestamp_ltz")
                        .attempts("make_timestamp"),
                function(
                                "try_make_timestamp_ntz(year[, month, day, hour, minute, second])",
                                "As make_timestamp_ntz, but NULL for fields out of range.")
                        .attempts("make_timestamp_ntz"),
                function("make_ym_interval([years[, months]])", "The interval of so many years and months.")
                        .takes(INT)
                        .returns(IntervalType.YEAR_TO_MONTH)
                        .canFail()
                        .rows(row -> row.set(12 * optional(row, 0) + optional(row, 1))),
                function(
                                "make_dt_interval([days[, hours[, minutes[, seconds]]]])",
                                "The interval of so many days, hours, minutes and seconds.")
                        .takes(INT, INT, INT, SECONDS)
                        .returns(IntervalType.DAY_TO_SECOND)
                        .canFail()
                        .rows(row -> row.set(Math.addExact(
                                Math.multiplyExact(
                                        (optional(row, 0) * 24 + optional(row, 1)) * 60 + optional(row, 2),
                                        MICROS_PER_MINUTE),
                                optional(row, 3)))));
    }

    private static long optional(Cursor row, int argument) {
        return argument < row.arguments() ? row.integer(argument) : 0;
    }

    /** A day's name, or its first two or three letters, from 0 for Monday; -1 for anything else. */
    private static int dayOfWeek(String written) {
        String name = written.toUpperCase(Locale.ROOT);
        return IntStream.range(0, DAYS.size())
                .filter(day -> DAYS.get(day).equals(name)
                        || ((name.length() == 2 || name.length() == 3)
                                && DAYS.get(day).startsWith(name)))
                .findFirst()
                .orElse(-1);
    }

    private static RowFunction truncate(Call call) {
        Prepared<Optional<CalendarUnit>> prepared = new Prepared<>(call, 0, CalendarUnit::named);
        WallClock clock = new WallClock(ZoneFunctions.zoneOf(call));
        return row -> {
            CalendarUnit unit = prepared.of(row).orElse(null);
            if (unit == null) {
                row.setNull();
            } else {
                row.set(unit.startOf(row.integer(1), clock));
            }
        };
    }

    /** One of the unit that the first argument names, as an interval. */
    private static Literal unit(Arguments arguments) {
        String name = String.valueOf(arguments.constant(0, STRING))
                .toUpperCase(Locale.ROOT)
                .replace("DAYOFYEAR", "DAY");
        return CalendarUnit.named(name)
                .filter(unit -> unit.name().equals(name))
                .orElseThrow(() ->
                        arguments.invalid("The unit must be one of " + Arrays.toString(CalendarUnit.values()) + "."))
                .length();
    }

    private static Expression bindAdd(Arguments arguments) {
        return arguments.bind(
                "+",
                arguments.as(2, arguments.type(2) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP),
                arguments.bind("*", unit(arguments), arguments.as(1, BIGINT)));
    }

    private static long monthNumber(long day) {
        return 12 * Dates.year(day) + Dates.month(day);
    }

    private static long wholeMonths(long start, long end) {
        long first = Math.floorDiv(start, MICROS_PER_DAY);
        // A day counts only once the time of day has come round.
        long last = first + Math.subtractExact(end, start) / MICROS_PER_DAY;
        return (32 * (monthNumber(last) - monthNumber(first)) + Dates.dayOfMonth(last) - Dates.dayOfMonth(first)) / 32;
    }

    private static RowFunction monthsBetween(Call call) {
        WallClock endClock = new WallClock(ZoneFunctions.zoneOf(call));
        WallClock startClock = new WallClock(ZoneFunctions.zoneOf(call));
        return row -> {
            long end = endClock.day(row.integer(0));
            long start = startClock.day(row.integer(1));
            double months = (double) (monthNumber(end) - monthNumber(start));
            long days = Dates.dayOfMonth(end) - Dates.dayOfMonth(start);
            if (days != 0 && (Dates.dayOfMonth(end + 1) > 1 || Dates.dayOfMonth(start + 1) > 1)) {
                long seconds = days * 86_400
                        + secondsInto(end, row.integer(0), endClock)
                        - secondsInto(start, row.integer(1), startClock);
                months += (double) seconds / (31 * 86_400);
            }
            row.setReal(row.integer(2) == 0 ? months : (double) Math.round(months * MONTHS_ROUNDING) / MONTHS_ROUNDING);
        };
    }

    private static long secondsInto(long day, long instant, WallClock clock) {
        return (instant - clock.toInstant(Math.multiplyExact(day, MICROS_PER_DAY))) / MICROS_PER_SECOND;
    }

    private static Definition making(String usage, String description, DataType type) {
        return function(usage, description)
                .canFail()
                .binds(arguments -> {
                    if (arguments.size() < TIMESTAMP_FIELDS) {
                        return fromDate(arguments, type);
                    }
                    List<Expression> fields =
                            new ArrayList<>(arguments.as(List.of(INT, INT, INT, INT, INT, SECONDS, STRING)));
                    if (fields.size() == TIMESTAMP_FIELDS) {
                        fields.add(type == TIMESTAMP ? arguments.zone() : Literal.of("Z"));
                    }
                    return arguments.call(type, List.copyOf(fields));
                })
                .rowsFor(call -> {
                    Prepared<WallClock> zone = ZoneFunctions.clock(call, TIMESTAMP_FIELDS);
                    return row -> make(row, zone.of(row));
                });
    }

    /** After a date comes a time of day, and there is no type for that: it can only be NULL. */
    private static Expression fromDate(Arguments arguments, DataType type) {
        if (arguments.size() > 3
                || (arguments.type(0) != DATE && arguments.type(0) != VOID)
                || (arguments.size() > 1 && arguments.type(1) != VOID)) {
            throw arguments.mismatch();
        }
        return arguments.size() == 1 ? arguments.as(0, type) : Literal.nullOf(type);
    }

    /** Second 60, with no fraction, is the start of the next minute. */
    private static void make(Cursor row, WallClock clock) {
        long hour = row.integer(3);
        long minute = row.integer(4);
        long micros = row.integer(5);
        if (!Dates.isValid(row.integer(0), row.integer(1), row.integer(2))
                || (hour | minute | micros) < 0
                || hour > 23
                || minute > 59
                || micros > MICROS_PER_MINUTE) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "has a field out of range");
        } else {
            row.set(clock.toInstant(Dates.combine(
                    Dates.of(row.integer(0), row.integer(1), row.integer(2)),
                    MICROS_PER_DAY,
                    hour * MICROS_PER_HOUR + minute * MICROS_PER_MINUTE + micros)));
        }
    }
}
