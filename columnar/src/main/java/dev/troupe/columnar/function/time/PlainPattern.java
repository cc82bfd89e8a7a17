package dev.troupe.columnar.function.time;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Text;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of a {@link DatePattern} that has only the common fields. It works on the wall clock, makes no objects,
 * and leaves whatever is unusual to the general path. Threads may share it.
 */
final class PlainPattern {
    private static final Pattern LITERAL = Pattern.compile("[-/:., _]|'[A-Za-z]+'");

    private enum Field {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        CLOCK_HOUR,
        HALF_DAY,
        MINUTE,
        SECOND,
        FRACTION,
        WEEKDAY,
        OFFSET,
        NONE
    }

    /**
     * A number of so many digits, or one of some names.
     *
     * @param digits 1 stands for one or two
     * @param names by the field's value; none for a number
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Part(Field field, int digits, Text[] names) {}

    private final Part[] parts;
    private final Set<Field> fields = EnumSet.noneOf(Field.class);
    private final boolean reads;

    private PlainPattern(Part[] parts) {
        this.parts = parts;
        boolean clear = true;
        for (int i = 0; i < parts.length; i++) {
            clear &= fields.add(parts[i].field()) || parts[i].field() == Field.NONE;
            // Java has rules of its own for where a number of any length ends, if another follows.
            clear &= parts[i].digits() != 1 || i + 1 == parts.length || parts[i + 1].digits() == 0;
        }
        reads = clear
                && !fields.contains(Field.WEEKDAY)
                && !fields.contains(Field.OFFSET)
                && fields.contains(Field.CLOCK_HOUR) == fields.contains(Field.HALF_DAY)
                && !(fields.contains(Field.CLOCK_HOUR) && fields.contains(Field.HOUR));
    }

    /** The pattern, or null if it has other tokens. */
    static @Nullable PlainPattern of(List<String> tokens, Locale locale) {
        List<Part> parts = tokens.stream()
                .map(token -> part(token, locale))
                .flatMap(Stream::ofNullable)
                .toList();
        return parts.size() == tokens.size() ? new PlainPattern(parts.toArray(Part[]::new)) : null;
    }

    /** Whether it has a whole date, and of a time of day either nothing or the leading fields. */
    boolean isWhole() {
        boolean hour = fields.contains(Field.HOUR) || fields.contains(Field.CLOCK_HOUR);
        return fields.containsAll(EnumSet.of(Field.YEAR, Field.MONTH, Field.DAY))
                && (hour || !fields.contains(Field.MINUTE))
                && (fields.contains(Field.MINUTE) || !fields.contains(Field.SECOND))
                && (fields.contains(Field.SECOND) || !fields.contains(Field.FRACTION));
    }

    /** Sets the row's result, unless the year has no four digits or the offset has seconds. Times are in microseconds. */
    boolean write(long day, long time, long offset, Cursor row) {
        long year = Dates.year(day);
        if (year < 0 || year > Dates.LAST_PLAIN_YEAR || offset % Dates.MICROS_PER_MINUTE != 0) {
            return false;
        }
        int seconds = (int) (time / Dates.MICROS_PER_SECOND);
        for (Part part : parts) {
            long value = switch (part.field()) {
                case YEAR -> year;
                case MONTH -> Dates.month(day);
                case DAY -> Dates.dayOfMonth(day);
                case HOUR -> seconds / 3600;
                case CLOCK_HOUR -> (seconds / 3600 + 11) % 12 + 1;
                case HALF_DAY -> seconds / (12 * 3600);
                case MINUTE -> seconds / 60 % 60;
                case SECOND -> seconds % 60;
                case FRACTION -> time % Dates.MICROS_PER_SECOND / Int128.powerOfTen(Dates.MICRO_DIGITS - part.digits());
                case WEEKDAY -> Dates.weekday(day);
                case OFFSET -> offset / Dates.MICROS_PER_MINUTE;
                case NONE -> 0;
            };
            if (part.field() == Field.OFFSET) {
                writeOffset(value, row);
            } else if (part.digits() == 0) {
                row.append(part.names()[(int) value]);
            } else {
                row.appendDigits(value, part.digits() == 1 && value > 9 ? 2 : part.digits());
            }
        }
        row.end();
        return true;
    }

    /** The microseconds of the wall clock, or {@link DatePattern#NO_MATCH} if the general path must decide. */
    long read(Text text) {
        long year = 1970;
        long month = 1;
        long day = 1;
        long time = 0;
        int at = text.start();
        boolean valid = reads;
        for (int i = 0; valid && i < parts.length; i++) {
            Part part = parts[i];
            int value = part.digits() == 0 ? nameAt(part.names(), text, at) : numberAt(part.digits(), text, at);
            if (value < 0) {
                return DatePattern.NO_MATCH;
            }
            at += part.digits() == 0 ? part.names()[value].byteLength() : width(part.digits(), text, at);
            switch (part.field()) {
                case YEAR -> year = part.digits() == 2 ? 2000 + value : value;
                case MONTH -> month = value;
                case DAY -> day = value;
                case HOUR -> time += value * Dates.MICROS_PER_HOUR;
                case CLOCK_HOUR -> time += value % 12 * Dates.MICROS_PER_HOUR;
                case HALF_DAY -> time += value * 12L * Dates.MICROS_PER_HOUR;
                case MINUTE -> time += value * Dates.MICROS_PER_MINUTE;
                case SECOND -> time += value * Dates.MICROS_PER_SECOND;
                case FRACTION -> time += value * Int128.powerOfTen(Dates.MICRO_DIGITS - part.digits());
                case WEEKDAY, OFFSET, NONE -> {}
            }
            valid = isInRange(part.field(), value);
        }
        return valid && at == text.end() && Dates.isValid(year, month, day)
                ? Dates.of(year, month, day) * Dates.MICROS_PER_DAY + time
                : DatePattern.NO_MATCH;
    }

    private static boolean isInRange(Field field, int value) {
        return switch (field) {
            case HOUR -> value < 24;
            case CLOCK_HOUR -> value >= 1 && value <= 12;
            case MINUTE, SECOND -> value < 60;
            case YEAR, MONTH, DAY, HALF_DAY, FRACTION, WEEKDAY, OFFSET, NONE -> true;
        };
    }

    private static int width(int digits, Text text, int at) {
        return digits == 1 && at + 1 < text.end() && Character.isDigit(text.data()[at + 1]) ? 2 : digits;
    }

    /** Negative if the digits are not there. */
    private static int numberAt(int digits, Text text, int start) {
        int value = 0;
        for (int at = start, end = start + width(digits, text, start); at < end; at++) {
            int digit = at < text.end() ? text.data()[at] - '0' : -1;
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    /** Which is the longest of the names that stand there, or -1. */
    private static int nameAt(Text[] names, Text text, int at) {
        int found = -1;
        for (int i = 0; i < names.length; i++) {
            if (text.hasAt(at, names[i]) && (found < 0 || names[i].byteLength() >= names[found].byteLength())) {
                found = i;
            }
        }
        return found;
    }

    private static void writeOffset(long minutes, Cursor row) {
        if (minutes == 0) {
            row.appendCodePoint('Z');
        } else {
            row.appendCodePoint(minutes < 0 ? '-' : '+')
                    .appendDigits(minutes / 60, 2)
                    .appendCodePoint(':')
                    .appendDigits(minutes % 60, 2);
        }
    }

    private static @Nullable Part part(String token, Locale locale) {
        LocalDateTime monday = LocalDateTime.of(2024, 1, 1, 0, 0);
        return switch (token) {
            case "yy", "yyyy" -> number(Field.YEAR, token);
            case "M", "MM" -> number(Field.MONTH, token);
            case "d", "dd" -> number(Field.DAY, token);
            case "H", "HH" -> number(Field.HOUR, token);
            case "h", "hh" -> number(Field.CLOCK_HOUR, token);
            case "m", "mm" -> number(Field.MINUTE, token);
            case "s", "ss" -> number(Field.SECOND, token);
            case "SS", "SSS", "SSSS", "SSSSS", "SSSSSS" -> number(Field.FRACTION, token);
            case "XXX", "XXXXX" -> number(Field.OFFSET, token);
            case "MMM", "MMMM" -> named(Field.MONTH, token, locale, 13, month -> monday.plusMonths(month - 1L));
            case "E", "EE", "EEE", "EEEE" -> named(Field.WEEKDAY, token, locale, 7, monday::plusDays);
            case "a" -> named(Field.HALF_DAY, token, locale, 2, half -> monday.plusHours(12L * half));
            default ->
                LITERAL.matcher(token).matches()
                        ? new Part(Field.NONE, 0, new Text[] {Text.of(token.replace("'", ""))})
                        : null;
        };
    }

    private static Part number(Field field, String token) {
        return new Part(field, token.length(), new Text[0]);
    }

    /** The names are those that the general path writes for a sample of each value. */
    private static Part named(Field field, String token, Locale locale, int count, IntFunction<LocalDateTime> samples) {
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(token, locale);
        return new Part(
                field,
                0,
                IntStream.range(0, count)
                        .mapToObj(samples)
                        .map(formatter::format)
                        .map(Text::of)
                        .toArray(Text[]::new));
    }
}
