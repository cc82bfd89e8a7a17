package dev.troupe.columnar.function.cast;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates, timestamps and intervals in the forms that Spark's casts accept. Each method says whether it could. */
final class TemporalParser {
    private static final long INVALID = Long.MIN_VALUE;
    private static final Pattern INTERVAL_LITERAL =
            Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+(\\w+)(?:\\s+TO\\s+(\\w+))?");

    private final TextScanner scanner = new TextScanner();
    private final ZoneId zone;
    private final WallClock clock;

    /** Whether the last date that was read went as far as the day of the month. */
    private boolean wholeDate;

    TemporalParser(ZoneId zone) {
        this.zone = zone;
        this.clock = new WallClock(zone);
    }

    /** {@code [±]yyyy[-m[-d[ anything]]]}. */
    boolean date(TextScanner text, Cursor row) {
        long day = day(text, 7);
        boolean valid = day == (int) day && (text.atEnd() || (wholeDate && (text.take(' ') || text.take('T'))));
        if (valid) {
            row.set(day);
        }
        return valid;
    }

    /** A date and perhaps {@code h[:m[:s[.f][zone]]]}; for an instant, also a time of today. */
    boolean timestamp(Text text, boolean instant, Cursor row) {
        boolean timeOnly = scanner.open(text).sees(0, 'T') || scanner.sees(1, ':') || scanner.sees(2, ':');
        long day = timeOnly ? 0 : day(scanner, 6);
        long time = 0;
        if (timeOnly || !scanner.atEnd()) {
            boolean separated = scanner.take('T') || timeOnly || scanner.take(' ');
            time = separated && (timeOnly ? instant : wholeDate) ? time() : INVALID;
        }
        if (day == INVALID || time == INVALID) {
            return false;
        }
        try {
            ZoneId written =
                    scanner.atEnd() ? zone : WallClock.zoneNamed(scanner.rest().strip());
            long local =
                    Dates.combine(timeOnly ? LocalDate.now(written).toEpochDay() : day, Dates.MICROS_PER_DAY, time);
            row.set(instant ? (written.equals(zone) ? clock : new WallClock(written)).toInstant(local) : local);
            return true;
        } catch (DateTimeException | ArithmeticException _) {
            return false;
        }
    }

    /** The fields of {@code type} alone, such as {@code 1-2}, or a whole literal of the same family. */
    boolean interval(TextScanner text, IntervalType type, Cursor row) {
        String written = text.rest();
        Matcher literal = INTERVAL_LITERAL.matcher(written);
        try {
            long value;
            if (literal.matches()) {
                Unit start = unit(literal.group(3));
                Unit end = literal.group(4) == null ? start : unit(literal.group(4));
                if (!type.equals(new IntervalType(start, end))) {
                    return false;
                }
                value = fields(literal.group(2), literal.group(1).equals("-"), type);
            } else {
                value = fields(written, false, type);
            }
            if (value < Limits.smallest(type) || value > Limits.largest(type)) {
                return false;
            }
            row.set(value);
            return true;
        } catch (IllegalArgumentException | ArithmeticException _) {
            return false;
        }
    }

    private static Unit unit(String name) {
        return Unit.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private long fields(String text, boolean negated, IntervalType type) {
        long sign = scanner.open(Text.of(text)).minus() != negated ? -1 : 1;
        long value = 0;
        long limit = Long.MAX_VALUE;
        for (Unit unit : EnumSet.range(type.start(), type.end())) {
            boolean leading = unit == type.start();
            boolean separated = leading || scanner.take(unit == Unit.MONTH ? '-' : unit == Unit.HOUR ? ' ' : ':');
            long field = scanner.number(1, leading ? Lane.NARROW_DIGITS : 2);
            if (!separated || field < 0 || (!leading && field * Dates.length(unit) >= limit)) {
                throw new IllegalArgumentException(text);
            }
            limit = Dates.length(unit);
            value = Math.addExact(value, Math.multiplyExact(sign * field, limit));
        }
        if (type.end() == Unit.SECOND && scanner.take('.')) {
            value = Math.addExact(value, sign * scanner.micros());
        }
        if (!scanner.atEnd()) {
            throw new IllegalArgumentException(text);
        }
        return value;
    }

    private long day(TextScanner text, int yearDigits) {
        boolean negative = text.minus();
        long digits = text.number(4, yearDigits);
        long year = negative ? -digits : digits;
        boolean hasMonth = text.take('-');
        long month = hasMonth ? text.number(1, 2) : 1;
        wholeDate = hasMonth && text.take('-');
        long day = wholeDate ? text.number(1, 2) : 1;
        return digits >= 0 && Dates.isValid(year, month, day) ? Dates.of(year, month, day) : INVALID;
    }

    /** Reads a time of day. Only one that has seconds may be followed by more, which is then its zone. */
    private long time() {
        long hour = scanner.number(1, 2);
        boolean hasMinute = scanner.take(':');
        long minute = hasMinute ? scanner.number(1, 2) : 0;
        boolean hasSecond = hasMinute && scanner.take(':');
        long second = hasSecond ? scanner.number(1, 2) : 0;
        long micros = hasSecond && scanner.take('.') ? scanner.micros() : 0;
        boolean valid = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
        return valid && (hasSecond || scanner.atEnd())
                ? ((hour * 60 + minute) * 60 + second) * Dates.MICROS_PER_SECOND + micros
                : INVALID;
    }
}
