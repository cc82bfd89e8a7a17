package dev.troupe.columnar.function.time;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TIMESTAMP_NTZ;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Locale;

/** Functions that write and read dates and timestamps. */
public final class PatternFunctions {
    private static final Literal USUAL = Literal.of("yyyy-MM-dd HH:mm:ss");

    private PatternFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "date_format(timestamp, pattern)",
                                "The timestamp written by a pattern such as 'yyyy-MM-dd HH:mm'.")
                        .binds(PatternFunctions::bindFormat)
                        .rowsFor(call -> {
                            Prepared<DatePattern> pattern = pattern(call, DatePattern.Use.WRITING);
                            WallClock clock = new WallClock(ZoneFunctions.zoneOf(call));
                            return row -> pattern.of(row).write(row.integer(0), clock, row);
                        }),
                function("from_unixtime(seconds[, pattern])", "The time so many seconds after 1970, as text.")
                        .binds(arguments -> arguments.bind(
                                "date_format",
                                arguments.bind("timestamp_seconds", arguments.as(0, BIGINT)),
                                arguments.size() > 1 ? arguments.get(1) : USUAL)),
                function("dayname(date)", "The first three letters of the day's English name.")
                        .binds(arguments -> arguments.bind("date_format", arguments.as(0, DATE), Literal.of("EEE"))),
                function("monthname(date)", "The first three letters of the month's English name.")
                        .binds(arguments -> arguments.bind("date_format", arguments.as(0, DATE), Literal.of("MMM"))),
                reading("to_date(x[, pattern])", DATE),
                reading("to_timestamp(x[, pattern])", TIMESTAMP).alias("to_timestamp_ltz"),
                reading("to_timestamp_ntz(x[, pattern])", TIMESTAMP_NTZ),
                function("try_to_date(x[, pattern])", "As to_date, but NULL for text that does not fit.")
                        .attempts("to_date"),
                function("try_to_timestamp(x[, pattern])", "As to_timestamp, but NULL for text that does not fit.")
                        .attempts("to_timestamp"),
                function(
                                "unix_timestamp([x[, pattern]])",
                                "The seconds from 1970 to now, to a timestamp, or to a text read by the pattern.")
                        .binds(PatternFunctions::bindSeconds),
                function(
                                "to_unix_timestamp(x[, pattern])",
                                "The seconds from 1970 to a timestamp, or to a text read by the pattern.")
                        .binds(PatternFunctions::bindSeconds));
    }

    private static Prepared<DatePattern> pattern(Call call, DatePattern.Use use) {
        return new Prepared<>(call, 1, text -> {
            try {
                return new DatePattern(text, use, Locale.US);
            } catch (IllegalArgumentException e) {
                throw new TroupeException(
                        ErrorCode.INVALID_FORMAT,
                        "'" + text + "' is not a pattern of dates and times. " + e.getMessage(),
                        Origin.UNKNOWN,
                        e);
            }
        });
    }

    /** A date is written as the midnight that starts it in the session's zone. */
    private static Expression bindFormat(Arguments arguments) {
        return arguments.callPrepared(
                STRING, List.of(arguments.as(0, TIMESTAMP), arguments.as(1, STRING), arguments.zone()), 1);
    }

    private static Definition reading(String usage, DataType type) {
        return function(usage, "The value cast to " + type.sql() + ", or the text read by a pattern.")
                .canFail()
                .binds(arguments -> {
                    if (arguments.size() == 1 || Coercion.isDatetime(arguments.type(0))) {
                        return arguments.cast(
                                type == TIMESTAMP || Coercion.isDatetime(arguments.type(0))
                                        ? arguments.get(0)
                                        : arguments.as(0, STRING),
                                type);
                    }
                    return arguments.call(
                            type,
                            List.of(
                                    arguments.as(0, STRING),
                                    arguments.as(1, STRING),
                                    type == TIMESTAMP_NTZ ? Literal.of("Z") : arguments.zone()));
                })
                .rowsFor(PatternFunctions::read);
    }

    private static RowFunction read(Call call) {
        Prepared<DatePattern> prepared = pattern(call, DatePattern.Use.READING);
        WallClock clock = new WallClock(ZoneFunctions.zoneOf(call));
        boolean zoned = call.type() != TIMESTAMP_NTZ;
        boolean date = call.type() == DATE;
        return row -> {
            long instant = prepared.of(row).read(row.text(0), clock, zoned);
            if (instant == DatePattern.NO_MATCH) {
                row.reject(ErrorCode.CANNOT_PARSE_TIMESTAMP, "fails, because the text does not fit the pattern");
            } else {
                row.set(date ? clock.day(instant) : instant);
            }
        };
    }

    private static Expression bindSeconds(Arguments arguments) {
        Expression time = arguments.size() == 0
                ? arguments.bind("now")
                : arguments.bind("to_timestamp", arguments.get(0), arguments.size() > 1 ? arguments.get(1) : USUAL);
        return arguments.bind("div", arguments.bind("unix_micros", time), new Literal(Dates.MICROS_PER_SECOND, BIGINT));
    }
}
