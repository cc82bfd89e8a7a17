package dev.troupe.columnar.text;

import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Integers, narrow decimals or dates. Those that are spelled as programs print them, such as {@code -12.5} and
 * {@code 2024-03-04}, are read where they lie, with no copy. Any other text is left to a cast, which alone rejects values.
 */
final class PlainColumn implements TextColumn {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int DATE_LENGTH = 10;
    private static final int FIRST_YEAR = 1900;
    private static final int YEARS = 200;

    /** The first day of each month from {@link #FIRST_YEAR} on. */
    private static final int[] MONTH_STARTS = IntStream.rangeClosed(0, 12 * YEARS)
            .map(month -> (int) Dates.of(FIRST_YEAR, month + 1, 1))
            .toArray();

    private final boolean dates;
    private final int scale;
    private final long largest;
    private final CastColumn others;

    /** Ascending: the row of each of the {@link #others}. */
    private int[] otherRows = new int[8];

    private long[] values = new long[8];
    private boolean[] nulls = new boolean[8];
    private boolean anyNull;
    private int size;

    PlainColumn(DataType type, TextStyle style) {
        dates = type == Primitive.DATE;
        scale = Limits.scale(type);
        largest = Limits.largest(type);
        others = new CastColumn(type, style);
    }

    static boolean suits(DataType type, TextStyle style) {
        return type == Primitive.DATE
                ? !style.hasPattern(type)
                : (type.isIntegral() || (type instanceof DecimalType && !Lane.mayBeWide(type)))
                        && !style.hasLocalNumbers();
    }

    @Override
    public void add(char[] text, int from, int to) {
        long value = dates ? date(text, from, to) : number(text, from, to);
        if (value != NOT_PLAIN) {
            append(value);
        } else if (TextColumn.isBlank(text, from, to)) {
            addNull();
        } else {
            appendOther();
            others.add(text, from, to);
        }
    }

    @Override
    public void add(byte[] value) {
        appendOther();
        others.add(value);
    }

    @Override
    public void addNull() {
        append(0);
        nulls[size - 1] = true;
        anyNull = true;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void truncate(int count) {
        Arrays.fill(nulls, count, size, false);
        others.truncate(othersBefore(count));
        anyNull &= count > 0;
        size = count;
    }

    @Override
    public Vector convert() {
        if (others.size() > 0) {
            LongVector cast = (LongVector) others.convert();
            for (int i = 0; i < others.size(); i++) {
                values[otherRows[i]] = cast.values()[i];
                nulls[otherRows[i]] = cast.isNull(i);
                anyNull |= cast.isNull(i);
            }
        }
        return new LongVector(values, anyNull ? nulls : null);
    }

    @Override
    public int nextInvalid(Vector converted, int from) {
        for (int i = othersBefore(from); i < others.size(); i++) {
            if (converted.isNull(otherRows[i])) {
                return otherRows[i];
            }
        }
        return -1;
    }

    @Override
    public String complaint(int index) {
        return others.complaint(othersBefore(index));
    }

    private int othersBefore(int row) {
        int found = Arrays.binarySearch(otherRows, 0, others.size(), row);
        return found >= 0 ? found : -found - 1;
    }

    private void appendOther() {
        if (others.size() == otherRows.length) {
            otherRows = Arrays.copyOf(otherRows, 2 * otherRows.length);
        }
        otherRows[others.size()] = size;
        append(0);
    }

    private void append(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
            nulls = Arrays.copyOf(nulls, 2 * size);
        }
        values[size++] = value;
    }

    /** The unscaled value of {@code [-]digits[.digits]}, if it fits the type with no rounding. */
    private long number(char[] text, int from, int to) {
        int first = from < to && text[from] == '-' ? from + 1 : from;
        int at = first;
        long value = 0;
        while (at < to && isDigit(text[at])) {
            value = value * 10 + (text[at++] - '0');
        }
        if (at == first || at - first + scale > Lane.NARROW_DIGITS) {
            return NOT_PLAIN;
        }
        boolean point = scale > 0 && at < to && text[at] == '.';
        at += point ? 1 : 0;
        for (int place = 0; place < scale; place++) {
            value = value * 10 + (at < to && isDigit(text[at]) ? text[at++] - '0' : 0);
        }
        if (at < to || value > largest) {
            return NOT_PLAIN;
        }
        return first > from ? -value : value;
    }

    /** The day of {@code yyyy-mm-dd}, if it is one of those in {@link #MONTH_STARTS}. */
    private static long date(char[] text, int from, int to) {
        if (to - from != DATE_LENGTH || text[from + 4] != '-' || text[from + 7] != '-') {
            return NOT_PLAIN;
        }
        int yearOfCentury = twoDigits(text, from + 2);
        int years = 100 * twoDigits(text, from) + yearOfCentury - FIRST_YEAR;
        int month = twoDigits(text, from + 5);
        int dayOfMonth = twoDigits(text, from + 8);
        if (yearOfCentury < 0 || years < 0 || years >= YEARS || month < 1 || month > 12 || dayOfMonth < 1) {
            return NOT_PLAIN;
        }
        int day = MONTH_STARTS[12 * years + month - 1] + dayOfMonth - 1;
        return day < MONTH_STARTS[12 * years + month] ? day : NOT_PLAIN;
    }

    /** -1 if they are not digits. */
    private static int twoDigits(char[] text, int at) {
        return isDigit(text[at]) && isDigit(text[at + 1]) ? 10 * (text[at] - '0') + text[at + 1] - '0' : -1;
    }

    private static boolean isDigit(char c) {
        return (char) (c - '0') < 10;
    }
}
