package dev.troupe.text;

import dev.troupe.Row;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Writes values, held as {@link dev.troupe.Row} holds them, as text. */
public final class ValueText {
    private ValueText() {}

    /** The value as Spark's SQL shell prints it. */
    public static String of(Object value, DataType type, ZoneId zone) {
        return switch (value) {
            case List<?> _, Map<?, ?> _, Row _ -> NestedText.SHELL.of(value, type, zone);
            case BigDecimal number -> number.toPlainString();
            case byte[] bytes -> new String(bytes, StandardCharsets.UTF_8);
            case Instant instant -> of(LocalDateTime.ofInstant(instant, zone), type, zone);
            case LocalDateTime time ->
                time.toLocalDate() + " " + twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":"
                        + twoDigits(time.getSecond()) + fraction(time.getNano());
            case Period period -> months(period.toTotalMonths(), IntervalType.YEAR_TO_MONTH);
            case Duration duration ->
                wholeFields(duration, IntervalType.DAY_TO_SECOND) + "."
                        + nineDigits(duration.abs().toNanosPart());
            default -> value.toString();
        };
    }

    /** The value as {@code show} prints it: like a cast to {@code STRING}, but with binary values in hexadecimal. */
    public static String shown(Object value, DataType type, ZoneId zone) {
        if (value instanceof byte[] bytes) {
            return "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]";
        }
        return type.isNested() ? NestedText.TABLE.of(value, type, zone) : cast(value, type, zone);
    }

    /** The result of {@code CAST(value AS STRING)}, which differs from {@link #of} in writing intervals as literals. */
    public static String cast(Object value, DataType type, ZoneId zone) {
        if (!(type instanceof IntervalType interval)) {
            return type.isNested() ? NestedText.CAST.of(value, type, zone) : of(value, type, zone);
        }
        String fields = value instanceof Duration duration
                ? wholeFields(duration, interval)
                        + (interval.end() == Unit.SECOND
                                ? fraction(duration.abs().toNanosPart())
                                : "")
                : months(((Period) value).toTotalMonths(), interval);
        return "INTERVAL '" + fields + "'" + interval.sql().substring("INTERVAL".length());
    }

    private static String months(long total, IntervalType type) {
        String sign = total < 0 ? "-" : "";
        long months = Math.abs(total);
        if (type.start() == Unit.MONTH) {
            return sign + months;
        }
        return sign + months / 12 + (type.end() == Unit.MONTH ? "-" + months % 12 : "");
    }

    private static String wholeFields(Duration duration, IntervalType type) {
        StringBuilder text = new StringBuilder(duration.isNegative() ? "-" : "");
        long seconds = duration.abs().toSeconds();
        for (Unit unit : EnumSet.range(type.start(), type.end())) {
            long length = switch (unit) {
                case DAY -> 86_400;
                case HOUR -> 3_600;
                case MINUTE -> 60;
                default -> 1;
            };
            if (unit != type.start()) {
                text.append(unit == Unit.HOUR ? ' ' : ':');
            }
            text.append(unit == Unit.DAY ? Long.toString(seconds / length) : twoDigits(seconds / length));
            seconds %= length;
        }
        return text.toString();
    }

    private static String fraction(int nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString().substring(1);
    }

    private static String twoDigits(long number) {
        return number < 10 ? "0" + number : Long.toString(number);
    }

    private static String nineDigits(int nanos) {
        return Integer.toString(1_000_000_000 + nanos).substring(1);
    }
}
