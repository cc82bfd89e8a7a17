package dev.troupe.columnar.function.cast;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Values;
import dev.troupe.text.ValueText;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;

/** Casts to strings. The common values are written straight into the result, and the rest by {@link ValueText}. */
final class Printers {
    private static final Text TRUE = Text.of("true");
    private static final Text FALSE = Text.of("false");

    private Printers() {}

    static RowFunction of(DataType from, ZoneId zone) {
        if (from.isIntegral()) {
            return row -> number(row, row.integer(0), 0);
        }
        return switch (from) {
            case DecimalType decimal ->
                row -> {
                    if (row.unscaled(0).fitsLong() && decimal.scale() <= Lane.NARROW_DIGITS) {
                        number(row, row.integer(0), decimal.scale());
                    } else {
                        row.set(ValueText.cast(row.decimal(0), from, zone));
                    }
                };
            case Primitive.BOOLEAN ->
                row -> row.append(row.integer(0) == 0 ? FALSE : TRUE).end();
            case Primitive.FLOAT -> row -> row.set(Float.toString((float) row.real(0)));
            case Primitive.DOUBLE -> row -> row.set(Double.toString(row.real(0)));
            case Primitive.DATE ->
                row -> {
                    if (date(row, row.integer(0))) {
                        row.end();
                    } else {
                        general(row, from, zone);
                    }
                };
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> {
                WallClock clock = new WallClock(from == Primitive.TIMESTAMP ? zone : ZoneOffset.UTC);
                yield row -> {
                    if (date(row, clock.day(row.integer(0)))) {
                        time(row, Math.floorMod(clock.toLocal(row.integer(0)), Dates.MICROS_PER_DAY));
                    } else {
                        general(row, from, zone);
                    }
                };
            }
            default -> row -> general(row, from, zone);
        };
    }

    private static void general(Cursor row, DataType type, ZoneId zone) {
        row.set(ValueText.cast(Objects.requireNonNull(Values.toExternal(row.integer(0), type)), type, zone));
    }

    private static void number(Cursor row, long unscaled, int scale) {
        if (unscaled < 0) {
            row.appendCodePoint('-');
        }
        long whole = scale == 0 ? unscaled : unscaled / Int128.powerOfTen(scale);
        int length = 1;
        for (long rest = whole / 10; rest != 0; rest /= 10) {
            length++;
        }
        row.appendDigits(whole, length);
        if (scale > 0) {
            row.appendCodePoint('.').appendDigits(unscaled, scale);
        }
        row.end();
    }

    /** Writes nothing, and says so, unless the year has four digits. */
    private static boolean date(Cursor row, long day) {
        long year = Dates.year(day);
        if (year < 0 || year > Dates.LAST_PLAIN_YEAR) {
            return false;
        }
        row.appendDigits(year, 4);
        row.appendCodePoint('-').appendDigits(Dates.month(day), 2);
        row.appendCodePoint('-').appendDigits(Dates.dayOfMonth(day), 2);
        return true;
    }

    private static void time(Cursor row, long micros) {
        long seconds = micros / Dates.MICROS_PER_SECOND;
        row.appendCodePoint(' ').appendDigits(seconds / 3600, 2);
        row.appendCodePoint(':').appendDigits(seconds / 60 % 60, 2);
        row.appendCodePoint(':').appendDigits(seconds % 60, 2);
        long fraction = micros % Dates.MICROS_PER_SECOND;
        if (fraction != 0) {
            int length = Dates.MICRO_DIGITS;
            for (; fraction % 10 == 0; fraction /= 10) {
                length--;
            }
            row.appendCodePoint('.').appendDigits(fraction, length);
        }
        row.end();
    }
}
