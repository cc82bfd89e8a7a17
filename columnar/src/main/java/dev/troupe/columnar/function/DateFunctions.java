package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_DAY;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_HOUR;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_MINUTE;
import static dev.troupe.columnar.function.kernel.Dates.MICROS_PER_SECOND;
import static dev.troupe.columnar.function.kernel.Dates.month;
import static dev.troupe.columnar.function.kernel.Dates.weekday;
import static dev.troupe.columnar.function.kernel.Dates.year;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TIMESTAMP_NTZ;
import static dev.troupe.types.Primitive.TINYINT;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.time.CalendarUnit;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** Functions of dates and timestamps. */
final class DateFunctions {
    private static final DecimalType SECONDS = new DecimalType(8, 6);

    private DateFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                dateField("year(date)", "The year.", Dates::year),
                dateField("quarter(date)", "The quarter of the year, from 1 to 4.", day -> (month(day) + 2) / 3),
                dateField("month(date)", "The month, from 1 to 12.", Dates::month),
                dateField("day(date)", "The day of the month.", Dates::dayOfMonth)
                        .alias("dayofmonth"),
                dateField(
                        "dayofweek(date)", "The day of the week, from 1 for Sunday to 7.", day -> weekday(day + 1) + 1),
                dateField("weekday(date)", "The day of the week, from 0 for Monday to 6.", Dates::weekday),
                dateField("dayofyear(date)", "The day of the year, from 1 to 366.", DateFunctions::dayOfYear),
                dateField("weekofyear(date)", "The ISO week, from 1 to 53.", day -> (dayOfYear(thursday(day)) + 6) / 7),
                timeField(
                        "hour(timestamp)",
                        "The hour, from 0 to 23.",
                        time -> Math.floorMod(time, MICROS_PER_DAY) / MICROS_PER_HOUR),
                timeField(
                        "minute(timestamp)",
                        "The minute, from 0 to 59.",
                        time -> Math.floorMod(time, MICROS_PER_HOUR) / MICROS_PER_MINUTE),
                timeField(
                        "second(timestamp)",
                        "The whole second, from 0 to 59.",
                        time -> Math.floorMod(time, MICROS_PER_MINUTE) / MICROS_PER_SECOND),
                function(
                                "extract(field, source)",
                                "A field, such as 'year' or 'second', of a date, timestamp or interval.")
                        .alias("date_part", "datepart")
                        .binds(DateFunctions::bindExtract)
                        .kernel(DateFunctions::extract),
                function("date_add([unit, ]a, b)", "The date a, b days later. With a unit, the same as timestampadd.")
                        .alias("dateadd")
                        .binds(arguments ->
                                arguments.size() == 3 ? arguments.bindAs("timestampadd") : shift(arguments, "+")),
                function("date_sub(date, days)", "The date so many days earlier.")
                        .binds(arguments -> shift(arguments, "-")),
                function(
                                "datediff([unit, ]a, b)",
                                "The number of days from b to a. With a unit, the same as timestampdiff.")
                        .alias("date_diff")
                        .binds(arguments -> arguments.size() == 3
                                ? arguments.bindAs("timestampdiff")
                                : arguments.call(INT, arguments.allAs(DATE)))
                        .canFail()
                        .rows(row -> row.set(row.integer(0) - row.integer(1))),
                function("add_months(date, months)", "The same day so many months later, or that month's last.")
                        .takes(DATE, INT)
                        .returns(DATE)
                        .canFail()
                        .rows(row -> row.set(Dates.plusMonths(row.integer(0), row.integer(1)))),
                function("last_day(date)", "The last day of the date's month.")
                        .takes(DATE)
                        .returns(DATE)
                        .canFail()
                        .rows(row -> row.set(Dates.of(year(row.integer(0)), month(row.integer(0)) + 1, 0))),
                function(
                                "trunc(date, unit)",
                                "The first day of the date's 'year', 'quarter', 'month' or 'week'; NULL for other units.")
                        .takes(DATE, STRING)
                        .returns(DATE)
                        .makesNulls()
                        .canFail()
                        .kernel(DateFunctions::truncate),
                function("make_date(year, month, day)", "The date with these fields.")
                        .takes(INT)
                        .returns(DATE)
                        .canFail()
                        .rows(DateFunctions::makeDate),
                function("current_date()", "The date at the start of the query, in the session's time zone.")
                        .alias("curdate")
                        .binds(arguments -> Evaluator.fold(arguments.cast(now(arguments), DATE))),
                function("current_timestamp()", "The instant at the start of the query.")
                        .alias("now")
                        .binds(DateFunctions::now));
    }

    private static Definition dateField(String usage, String description, LongUnaryOperator field) {
        return function(usage, description).takes(DATE).returns(INT).longs(field);
    }

    private static Definition timeField(String usage, String description, LongUnaryOperator field) {
        return function(usage, description)
                .binds(arguments -> arguments.call(INT, List.of(wallClock(arguments, 0))))
                .longs(field);
    }

    /** A string may name a zone, so it is read as an instant first. */
    private static Expression wallClock(Arguments arguments, int index) {
        return arguments.type(index) == TIMESTAMP_NTZ
                ? arguments.get(index)
                : arguments.cast(arguments.as(index, TIMESTAMP), TIMESTAMP_NTZ);
    }

    private static Expression now(Arguments arguments) {
        return new Literal(Values.fromExternal(arguments.context().now(), TIMESTAMP), TIMESTAMP);
    }

    private static long dayOfYear(long day) {
        return day - Dates.of(year(day), 1, 0);
    }

    /** An ISO week belongs to the year of its Thursday. */
    private static long thursday(long day) {
        return day - weekday(day) + 3;
    }

    private static Expression shift(Arguments arguments, String operator) {
        DataType days = arguments.type(1);
        if (days.isNumeric() && (days == BIGINT || !days.isIntegral())) {
            throw arguments.mismatch();
        }
        return arguments.bind(operator, arguments.as(0, DATE), arguments.as(1, INT));
    }

    private static void makeDate(Cursor row) {
        if (Dates.isValid(row.integer(0), row.integer(1), row.integer(2))) {
            row.set(Dates.of(row.integer(0), row.integer(1), row.integer(2)));
        } else {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "is not a date");
        }
    }

    private static Kernel truncate(Call call) {
        Prepared<Optional<CalendarUnit>> prepared =
                new Prepared<>(call, 1, name -> CalendarUnit.named(name).filter(CalendarUnit::isLongerThanDay));
        return Kernel.rows(call, row -> {
            CalendarUnit unit = prepared.of(row).orElse(null);
            if (unit == null) {
                row.setNull();
            } else {
                row.set(unit.firstDay(row.integer(0)));
            }
        });
    }

    private static Expression bindExtract(Arguments arguments) {
        Object written = arguments.constant(0, STRING);
        if (written == null) {
            return Literal.nullOf(DOUBLE);
        }
        String field = field(written.toString().toLowerCase(Locale.ROOT));
        Literal name = new Literal(Bytes.of(field), STRING);
        Expression source = arguments.get(1);
        if (source.type() instanceof IntervalType interval) {
            for (Unit unit : EnumSet.range(interval.start(), interval.end())) {
                if (unit.name().equalsIgnoreCase(field)) {
                    DataType type =
                            unit == Unit.SECOND ? SECONDS : unit == Unit.YEAR || unit == Unit.DAY ? INT : TINYINT;
                    return arguments.call(type, List.of(name, source));
                }
            }
        } else if (field.equals("second")) {
            return arguments.call(SECONDS, List.of(name, wallClock(arguments, 1)));
        } else if (field.equals("yearofweek") || field.equals("dayofweek_iso")) {
            return arguments.call(INT, List.of(name, arguments.as(1, DATE)));
        } else if (!field.isEmpty()) {
            return arguments.bind(field, source);
        }
        throw arguments.invalid("Cannot extract '" + written + "' from " + Coercion.describe(source) + ".");
    }

    /** The one name of a field, which is that of its function if it has one; empty if there is no such field. */
    private static String field(String spelling) {
        return switch (spelling) {
            case "year", "y", "years", "yr", "yrs" -> "year";
            case "quarter", "qtr" -> "quarter";
            case "month", "mon", "mons", "months" -> "month";
            case "week", "w", "weeks" -> "weekofyear";
            case "day", "d", "days" -> "day";
            case "dayofweek", "dow" -> "dayofweek";
            case "dayofweek_iso", "dow_iso" -> "dayofweek_iso";
            case "doy" -> "dayofyear";
            case "yearofweek" -> "yearofweek";
            case "hour", "h", "hours", "hr", "hrs" -> "hour";
            case "minute", "m", "min", "mins", "minutes" -> "minute";
            case "second", "s", "sec", "seconds", "secs" -> "second";
            default -> "";
        };
    }

    /** The fields that have no function of their own. */
    private static Kernel extract(Call call) {
        boolean interval = call.arguments().get(1).type() instanceof IntervalType;
        String field = String.valueOf(((Literal) call.arguments().getFirst()).value());
        return Kernel.rows(
                call,
                switch (field) {
                    case "yearofweek" -> row -> row.set(year(thursday(row.integer(1))));
                    case "dayofweek_iso" -> row -> row.set(weekday(row.integer(1)) + 1);
                    case "year" -> row -> row.set(row.integer(1) / 12);
                    case "month" -> row -> row.set(row.integer(1) % 12);
                    case "day" -> row -> row.set(row.integer(1) / MICROS_PER_DAY);
                    case "hour" -> row -> row.set(row.integer(1) % MICROS_PER_DAY / MICROS_PER_HOUR);
                    case "minute" -> row -> row.set(row.integer(1) % MICROS_PER_HOUR / MICROS_PER_MINUTE);
                    default ->
                        row -> row.set(
                                interval
                                        ? row.integer(1) % MICROS_PER_MINUTE
                                        : Math.floorMod(row.integer(1), MICROS_PER_MINUTE));
                });
    }
}
