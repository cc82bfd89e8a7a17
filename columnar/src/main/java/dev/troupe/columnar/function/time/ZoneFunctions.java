package dev.troupe.columnar.function.time;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TIMESTAMP_NTZ;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.types.DataType;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;

/** Functions that move between time zones, and between timestamps and numbers since 1970. */
public final class ZoneFunctions {
    private static final long MICROS_PER_MILLI = 1000;

    private ZoneFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("current_timezone()", "The session's time zone.").binds(Arguments::zone),
                function(
                                "localtimestamp()",
                                "The wall-clock time at the start of the query, in the session's time zone.")
                        .binds(arguments -> Evaluator.fold(arguments.cast(arguments.bind("now"), TIMESTAMP_NTZ))),
                shifting("from_utc_timestamp(timestamp, zone)", "The timestamp moved on by the zone's offset from UTC.")
                        .rowsFor(call -> {
                            Prepared<WallClock> zone = clock(call, 1);
                            return row -> row.set(zone.of(row).toLocal(row.integer(0)));
                        }),
                shifting("to_utc_timestamp(timestamp, zone)", "The timestamp moved back by the zone's offset from UTC.")
                        .rowsFor(call -> {
                            Prepared<WallClock> zone = clock(call, 1);
                            return row -> row.set(zone.of(row).toInstant(row.integer(0)));
                        }),
                function(
                                "convert_timezone([from, ]to, timestamp)",
                                "What clocks in one zone show when those in another, or in the session's, show this time.")
                        .canFail()
                        .binds(arguments -> arguments.call(
                                TIMESTAMP_NTZ,
                                List.of(
                                        arguments.size() == 2 ? arguments.zone() : arguments.as(0, STRING),
                                        arguments.as(arguments.size() - 2, STRING),
                                        arguments.as(arguments.size() - 1, TIMESTAMP_NTZ))))
                        .rowsFor(call -> {
                            Prepared<WallClock> from = clock(call, 0);
                            Prepared<WallClock> to = clock(call, 1);
                            return row ->
                                    row.set(to.of(row).toLocal(from.of(row).toInstant(row.integer(2))));
                        }),
                function("unix_date(date)", "The days since 1970-01-01.")
                        .takes(DATE)
                        .returns(INT)
                        .kernel(_ -> Kernel.IDENTITY),
                function("date_from_unix_date(days)", "The date so many days after 1970-01-01.")
                        .takes(INT)
                        .returns(DATE)
                        .kernel(_ -> Kernel.IDENTITY),
                function("unix_seconds(timestamp)", "The whole seconds since 1970.")
                        .takes(TIMESTAMP)
                        .returns(BIGINT)
                        .longs(micros -> Math.floorDiv(micros, Dates.MICROS_PER_SECOND)),
                function("unix_millis(timestamp)", "The whole milliseconds since 1970.")
                        .takes(TIMESTAMP)
                        .returns(BIGINT)
                        .longs(micros -> Math.floorDiv(micros, MICROS_PER_MILLI)),
                function("unix_micros(timestamp)", "The microseconds since 1970.")
                        .takes(TIMESTAMP)
                        .returns(BIGINT)
                        .kernel(_ -> Kernel.IDENTITY),
                function(
                                "timestamp_seconds(seconds)",
                                "The instant so many seconds, perhaps with a fraction, after 1970.")
                        .makesNulls()
                        .canFail()
                        .binds(arguments -> arguments.call(TIMESTAMP, List.of(arguments.number(0))))
                        .rowsFor(ZoneFunctions::fromSeconds),
                function("timestamp_millis(millis)", "The instant so many milliseconds after 1970.")
                        .canFail()
                        .binds(ZoneFunctions::fromWhole)
                        .rows(row -> row.set(Math.multiplyExact(row.integer(0), MICROS_PER_MILLI))),
                function("timestamp_micros(micros)", "The instant so many microseconds after 1970.")
                        .binds(ZoneFunctions::fromWhole)
                        .kernel(_ -> Kernel.IDENTITY));
    }

    /** The zone that a binder put last among the arguments. */
    static ZoneId zoneOf(Call call) {
        return ZoneId.of(String.valueOf(((Literal) call.arguments().getLast()).value()));
    }

    static Prepared<WallClock> clock(Call call, int argument) {
        return new Prepared<>(call, argument, name -> {
            try {
                return new WallClock(WallClock.zoneNamed(name));
            } catch (DateTimeException e) {
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "'" + name + "' is not a time zone, such as Europe/Paris or +01:00.",
                        Origin.UNKNOWN,
                        e);
            }
        });
    }

    private static Definition shifting(String usage, String description) {
        return function(usage, description)
                .takes(TIMESTAMP, STRING)
                .returns(TIMESTAMP)
                .canFail();
    }

    private static Expression fromWhole(Arguments arguments) {
        if (!arguments.type(0).isIntegral() && arguments.type(0) != VOID) {
            throw arguments.mismatch();
        }
        return arguments.call(TIMESTAMP, arguments.allAs(BIGINT));
    }

    private static RowFunction fromSeconds(Call call) {
        DataType type = call.arguments().getFirst().type();
        if (type.isFloatingPoint()) {
            return row -> {
                if (Double.isFinite(row.real(0))) {
                    row.set((long) (row.real(0) * Dates.MICROS_PER_SECOND));
                } else {
                    row.setNull();
                }
            };
        }
        return type.isIntegral()
                ? row -> row.set(Math.multiplyExact(row.integer(0), Dates.MICROS_PER_SECOND))
                : row -> row.set(
                        row.decimal(0).movePointRight(Dates.MICRO_DIGITS).longValueExact());
    }
}
