package dev.troupe.columnar.function.cast;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Locale;

/** Casts from strings. An instance serves one kernel. */
final class Parsers {
    /** The time to read a decimal grows with the square of its length, so absurd ones are refused. */
    private static final int LONGEST_DECIMAL = 10_000;

    private final TextScanner scanner = new TextScanner();
    private final DataType type;
    private final String complaint;

    private Parsers(DataType type) {
        this.type = type;
        complaint = "fails, because the text is not a valid " + type.sql();
    }

    static RowFunction of(DataType to, ZoneId zone) {
        Parsers parser = new Parsers(to);
        TemporalParser temporal = new TemporalParser(zone);
        return switch (to) {
            case DecimalType _ -> parser::decimal;
            case IntervalType interval -> row -> parser.check(row, temporal.interval(parser.open(row), interval, row));
            case Primitive.BOOLEAN -> parser::bool;
            case Primitive.FLOAT, Primitive.DOUBLE -> parser::real;
            case Primitive.DATE -> row -> parser.check(row, temporal.date(parser.open(row), row));
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                row -> parser.check(row, temporal.timestamp(row.text(0), to == Primitive.TIMESTAMP, row));
            default -> parser::integer;
        };
    }

    private TextScanner open(Cursor row) {
        return scanner.open(row.text(0));
    }

    private void check(Cursor row, boolean valid) {
        if (!valid) {
            row.reject(ErrorCode.CAST_INVALID_INPUT, complaint);
        }
    }

    private void bool(Cursor row) {
        switch (open(row).rest().toLowerCase(Locale.ROOT)) {
            case "t", "true", "y", "yes", "1" -> row.set(true);
            case "f", "false", "n", "no", "0" -> row.set(false);
            default -> check(row, false);
        }
    }

    private void integer(Cursor row) {
        boolean negative = open(row).minus();
        // Counted downwards, since there is one more negative long than positive.
        long limit = negative ? Limits.smallest(type) : -Limits.largest(type);

        long value = -scanner.number(1, Lane.NARROW_DIGITS);
        boolean valid = value <= 0 && value >= limit;
        while (valid && scanner.atDigit()) {
            int digit = scanner.digit();
            valid = value >= Long.MIN_VALUE / 10 && value * 10 >= limit + digit;
            value = value * 10 - digit;
        }
        if (valid && scanner.atEnd()) {
            row.set(negative ? value : -value);
        } else {
            check(row, false);
        }
    }

    private void decimal(Cursor row) {
        int scale = Limits.scale(type);
        if (scale < Lane.NARROW_DIGITS) {
            boolean negative = open(row).minus();
            long whole = scanner.number(1, Lane.NARROW_DIGITS - scale);
            long fraction =
                    scanner.take('.') ? scanner.number(0, scale) * Int128.powerOfTen(scale - scanner.digitsRead()) : 0;
            if (whole >= 0 && scanner.atEnd()) {
                long unscaled = whole * Int128.powerOfTen(scale) + fraction;
                row.set(negative ? -unscaled : unscaled);
                return;
            }
        }
        if (open(row).atOtherThanNumber()) {
            check(row, false);
            return;
        }
        String text = scanner.rest();
        if (text.length() > LONGEST_DECIMAL) {
            row.reject(ErrorCode.LIMIT_EXCEEDED, "fails, because the text is longer than 10,000 characters");
            return;
        }
        try {
            row.set(new BigDecimal(text));
        } catch (NumberFormatException _) {
            check(row, false);
        }
    }

    private void real(Cursor row) {
        if (type == Primitive.DOUBLE && shortDouble(row)) {
            return;
        }
        String text = open(row).rest();
        try {
            row.setReal(
                    switch (text.toLowerCase(Locale.ROOT)) {
                        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                        case "nan" -> Double.NaN;
                        default -> type == Primitive.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
                    });
        } catch (NumberFormatException _) {
            check(row, false);
        }
    }

    /** Up to 15 digits and their power of ten are both exact as doubles, so one division rounds correctly. */
    private boolean shortDouble(Cursor row) {
        boolean negative = open(row).minus();
        long whole = scanner.number(1, 15);
        int room = 15 - scanner.digitsRead();
        long fraction = scanner.number(0, scanner.take('.') ? room : 0);
        if (whole < 0 || !scanner.atEnd()) {
            return false;
        }
        long power = Int128.powerOfTen(scanner.digitsRead());
        double value = (double) (whole * power + fraction) / (double) power;
        row.setReal(negative ? -value : value);
        return true;
    }
}
