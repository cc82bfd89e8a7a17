package dev.troupe.storage.format;

import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The narrowest type that holds all the texts that it has been shown. What could be read in two ways, or would lose
 * characters as a number, stays a string: {@code 007}, {@code +4930123}, {@code 1,234}, {@code 03/04/2024}.
 */
public final class TypeGuess {
    private static final int INT = 1;
    private static final int LONG = 1 << 1;
    /** A long that a double would round. */
    private static final int LARGE_LONG = 1 << 2;

    private static final int HUGE = 1 << 3;
    private static final int REAL = 1 << 4;
    private static final int NOT_FINITE = 1 << 5;
    private static final int BOOLEAN = 1 << 6;
    private static final int DATE = 1 << 7;
    private static final int TIMESTAMP = 1 << 8;
    private static final int TEXT = 1 << 9;

    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final List<String> NOT_FINITE_WORDS = List.of("NaN", "Inf", "-Inf", "Infinity", "-Infinity");
    private static final Pattern TIME = Pattern.compile(
            "[ T](?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,6}0*)?(?:Z|[+-](?:0\\d|1[0-7])(?::?[0-5]\\d)?)?)?");

    private final Matcher time = TIME.matcher("");
    private final TextStyle style;
    private final boolean plain;
    private int kinds;

    public TypeGuess(TextStyle style) {
        this.style = style;
        plain = !style.hasLocalNumbers() && !style.hasPattern(Primitive.DATE) && !style.hasPattern(Primitive.TIMESTAMP);
    }

    public void see(String text) {
        see(text.toCharArray(), 0, text.length());
    }

    /** Takes the characters from {@code from} up to {@code to}. Blanks around them, or alone, say nothing. */
    public void see(char[] text, int from, int to) {
        if (isText()) {
            return;
        }
        int start = from;
        int end = to;
        while (start < end && text[start] <= ' ') {
            start++;
        }
        while (start < end && text[end - 1] <= ' ') {
            end--;
        }
        if (start < end) {
            kinds |= plain ? kind(text, start, end) : styledKind(new String(text, start, end - start));
        }
    }

    public void include(TypeGuess other) {
        kinds |= other.kinds;
    }

    public DataType type() {
        if (kinds == 0) {
            return Primitive.STRING;
        } else if (only(INT)) {
            return Primitive.INT;
        } else if (only(INT | LONG | LARGE_LONG)) {
            return Primitive.BIGINT;
        } else if (only(INT | LONG | LARGE_LONG | HUGE)) {
            return new DecimalType(DecimalType.MAX_PRECISION, 0);
        } else if (only(INT | LONG | REAL | NOT_FINITE) && !only(NOT_FINITE)) {
            return Primitive.DOUBLE;
        } else if (only(BOOLEAN)) {
            return Primitive.BOOLEAN;
        } else if (only(DATE)) {
            return Primitive.DATE;
        }
        boolean datesFit = !style.hasPattern(Primitive.DATE) && !style.hasPattern(Primitive.TIMESTAMP);
        return only(datesFit ? DATE | TIMESTAMP : TIMESTAMP) ? Primitive.TIMESTAMP : Primitive.STRING;
    }

    private boolean isText() {
        return (kinds & TEXT) != 0;
    }

    private boolean only(int allowed) {
        return (kinds & ~allowed) == 0;
    }

    private int styledKind(String text) {
        if (style.hasPattern(Primitive.DATE) && style.fits(text, Primitive.DATE)) {
            return DATE;
        } else if (style.hasPattern(Primitive.TIMESTAMP) && style.fits(text, Primitive.TIMESTAMP)) {
            return TIMESTAMP;
        }
        String number = style.plainNumber(text);
        char[] spelled = (number != null ? number : text).toCharArray();
        int kind = kind(spelled, 0, spelled.length);
        boolean otherStyle = kind == DATE
                ? style.hasPattern(Primitive.DATE)
                : kind == TIMESTAMP
                        ? style.hasPattern(Primitive.TIMESTAMP)
                        : kind != BOOLEAN && number == null && style.hasLocalNumbers();
        return otherStyle ? TEXT : kind;
    }

    private int kind(char[] text, int start, int end) {
        int first = text[start] == '-' ? start + 1 : start;
        int at = skipDigits(text, first, end);
        int digits = at - first;
        if (digits == 4 && first == start && end - start >= DATE_LENGTH && text[at] == '-') {
            return temporal(text, start, end);
        }
        if (digits > 1 && text[first] == '0') {
            return TEXT;
        }
        if (digits > 0 && at == end) {
            return integer(text, start, end, digits);
        }
        if (at < end && text[at] == '.') {
            int fraction = skipDigits(text, at + 1, end);
            digits += fraction - at - 1;
            at = fraction;
        }
        if (digits == 0) {
            return word(text, start, end);
        }
        if (at + 1 < end && (text[at] == 'e' || text[at] == 'E')) {
            int exponent = text[at + 1] == '-' || text[at + 1] == '+' ? at + 2 : at + 1;
            boolean finite = exponent < end
                    && skipDigits(text, exponent, end) == end
                    && Double.isFinite(Double.parseDouble(new String(text, start, end - start)));
            return finite ? REAL : TEXT;
        }
        return at == end ? REAL : TEXT;
    }

    private static int integer(char[] text, int start, int end, int digits) {
        if (digits < 10) {
            return INT;
        }
        if (digits > DecimalType.MAX_PRECISION) {
            return TEXT;
        }
        if (digits > Lane.NARROW_DIGITS) {
            return new BigInteger(new String(text, start, end - start)).bitLength() < Long.SIZE ? LARGE_LONG : HUGE;
        }
        long value = text[start] == '-' ? -number(text, start + 1, digits) : number(text, start, digits);
        return value == (int) value ? INT : digits <= EXACT_DOUBLE_DIGITS ? LONG : LARGE_LONG;
    }

    private static int word(char[] text, int start, int end) {
        String word = new String(text, start, end - start);
        if (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")) {
            return BOOLEAN;
        }
        return NOT_FINITE_WORDS.contains(word) ? NOT_FINITE : TEXT;
    }

    private int temporal(char[] text, int start, int end) {
        int dateEnd = start + DATE_LENGTH;
        boolean date = skipDigits(text, start + 5, dateEnd) == start + 7
                && text[start + 7] == '-'
                && skipDigits(text, start + 8, dateEnd) == dateEnd
                && Dates.isValid(number(text, start, 4), number(text, start + 5, 2), number(text, start + 8, 2));
        if (date && dateEnd == end) {
            return DATE;
        }
        return date && time.reset(CharBuffer.wrap(text, dateEnd, end - dateEnd)).matches() ? TIMESTAMP : TEXT;
    }

    private static int skipDigits(char[] text, int from, int end) {
        int at = from;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }

    private static long number(char[] text, int from, int digits) {
        long value = 0;
        for (int at = from; at < from + digits; at++) {
            value = value * 10 + text[at] - '0';
        }
        return value;
    }
}
