package dev.troupe.columnar.function.cast;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.vector.Values;
import dev.troupe.text.ValueText;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;

/** Casts to strings. Integers and ordinary dates are written straight into the result. */
final class Printers {
    private static final int LAST_PLAIN_YEAR = 9999;

    private Printers() {}

    static RowFunction of(DataType from, ZoneId zone) {
        if (from.isIntegral()) {
            return Printers::integer;
        }
        return switch (from) {
            case DecimalType _ -> row -> row.set(ValueText.cast(row.decimal(0), from, zone));
            case Primitive.FLOAT, Primitive.DOUBLE -> row -> general(row, row.real(0), from, zone);
            case Primitive.DATE -> Printers::date;
            default -> row -> general(row, row.integer(0), from, zone);
        };
    }

    private static void general(Cursor row, Object value, DataType type, ZoneId zone) {
        row.set(ValueText.cast(Objects.requireNonNull(Values.toExternal(value, type)), type, zone));
    }

    private static void integer(Cursor row) {
        long value = row.integer(0);
        int length = 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            length++;
        }
        if (value < 0) {
            dash(row);
        }
        digits(row, value, length);
        row.end();
    }

    private static void date(Cursor row) {
        long day = row.integer(0);
        long year = Dates.year(day);
        if (year < 0 || year > LAST_PLAIN_YEAR) {
            general(row, day, Primitive.DATE, ZoneOffset.UTC);
            return;
        }
        digits(row, year, 4);
        dash(row);
        digits(row, Dates.month(day), 2);
        dash(row);
        digits(row, Dates.dayOfMonth(day), 2);
        row.end();
    }

    private static void dash(Cursor row) {
        int at = row.extend(1);
        row.buffer()[at] = '-';
    }

    private static void digits(Cursor row, long value, int length) {
        int start = row.extend(length);
        byte[] buffer = row.buffer();
        long rest = value;
        for (int at = start + length - 1; at >= start; at--) {
            buffer[at] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        }
    }
}
