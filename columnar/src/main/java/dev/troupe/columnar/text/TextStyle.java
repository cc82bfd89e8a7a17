package dev.troupe.columnar.text;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.columnar.function.time.DatePattern;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.text.DecimalFormatSymbols;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How times and numbers are spelled. With no pattern, times are read as casts read them and written in ISO 8601. */
public final class TextStyle {
    private static final int FEWEST_ISO_DIGITS = 3;

    private final ZoneId zone;
    private final Map<DataType, DatePattern> patterns;
    private final @Nullable Pattern localNumber;
    private final char decimalMark;

    /** The plain style. */
    public TextStyle(ZoneId zone) {
        this(zone, Map.of(), null);
    }

    /**
     * @param patterns for some of {@code DATE}, {@code TIMESTAMP} and {@code TIMESTAMP_NTZ}, from {@link #pattern}
     * @param numbers whose marks for fractions and thousands are read; null for plain numbers
     */
    public TextStyle(ZoneId zone, Map<DataType, DatePattern> patterns, @Nullable Locale numbers) {
        this.zone = zone;
        this.patterns = patterns;
        DecimalFormatSymbols marks = DecimalFormatSymbols.getInstance(numbers == null ? Locale.ROOT : numbers);
        decimalMark = marks.getDecimalSeparator();
        String group = Character.isSpaceChar(marks.getGroupingSeparator())
                ? "\\p{Zs}"
                : Pattern.quote(String.valueOf(marks.getGroupingSeparator()));
        localNumber = numbers == null
                ? null
                : Pattern.compile("-?(?:\\d{1,3}(?:" + group + "\\d{3}){1,12}|\\d+)(?:"
                        + Pattern.quote(String.valueOf(decimalMark)) + "\\d+)?");
    }

    /** One of Spark's patterns, for the values in a file. A bad one is an {@link IllegalArgumentException}. */
    public static DatePattern pattern(String pattern, Locale locale) {
        return new DatePattern(pattern, DatePattern.Use.FILES, locale);
    }

    public TextStyle withPlainNumbers() {
        return new TextStyle(zone, patterns, null);
    }

    public ZoneId zone() {
        return zone;
    }

    public boolean hasPattern(DataType type) {
        return patterns.containsKey(type);
    }

    public boolean hasLocalNumbers() {
        return localNumber != null;
    }

    /** The number as a cast reads it; null if the text is no number of the locale. */
    public @Nullable String plainNumber(String text) {
        if (localNumber == null || !localNumber.matcher(text).matches()) {
            return null;
        }
        StringBuilder plain = new StringBuilder();
        text.chars()
                .filter(c -> c == decimalMark || c == '-' || Character.isDigit(c))
                .forEach(c -> plain.append(c == decimalMark ? '.' : (char) c));
        return plain.toString();
    }

    /** Whether the text is a value of a type that {@link #hasPattern}. */
    public boolean fits(String text, DataType type) {
        return newReader(type).applyAsLong(Text.of(text)) != DatePattern.NO_MATCH;
    }

    /** For one thread: the value, as its lane holds it, of a type that {@link #hasPattern}, or else {@link DatePattern#NO_MATCH}. */
    ToLongFunction<Text> newReader(DataType type) {
        DatePattern pattern = Objects.requireNonNull(patterns.get(type));
        WallClock clock = newClock(type);
        return text -> {
            try {
                long instant = pattern.read(text, clock, type == Primitive.TIMESTAMP);
                return type == Primitive.DATE && instant != DatePattern.NO_MATCH ? clock.day(instant) : instant;
            } catch (ArithmeticException _) {
                return DatePattern.NO_MATCH;
            }
        };
    }

    /** Whether {@link #newPrinter} spells this type differently from a cast. */
    boolean prints(DataType type) {
        return type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ || hasPattern(type);
    }

    /** For one thread, and a type that it {@link #prints}. */
    RowFunction newPrinter(DataType type) {
        WallClock clock = newClock(type);
        DatePattern pattern = patterns.get(type);
        if (pattern == null) {
            List<DatePattern> byDigits = IntStream.rangeClosed(FEWEST_ISO_DIGITS, Dates.MICRO_DIGITS)
                    .mapToObj(digits -> pattern(
                            "yyyy-MM-dd'T'HH:mm:ss." + "S".repeat(digits)
                                    + (type == Primitive.TIMESTAMP ? "XXXXX" : ""),
                            Locale.ROOT))
                    .toList();
            return row -> {
                long micros = row.integer(0);
                byDigits.get(micros % 1000 == 0 ? 0 : micros % 100 == 0 ? 1 : micros % 10 == 0 ? 2 : 3)
                        .write(micros, clock, row);
            };
        }
        checkSuits(pattern, type);
        long unit = type == Primitive.DATE ? Dates.MICROS_PER_DAY : 1;
        return row -> pattern.write(Math.multiplyExact(row.integer(0), unit), clock, row);
    }

    private WallClock newClock(DataType type) {
        return new WallClock(type == Primitive.TIMESTAMP ? zone : ZoneOffset.UTC);
    }

    private static void checkSuits(DatePattern pattern, DataType type) {
        ZonedDateTime sample = Instant.EPOCH.atZone(ZoneOffset.UTC);
        try {
            pattern.format(
                    type == Primitive.DATE
                            ? sample.toLocalDate()
                            : type == Primitive.TIMESTAMP ? sample : sample.toLocalDateTime());
        } catch (DateTimeException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "The pattern does not suit a %s: %s.".formatted(type.sql(), e.getMessage()),
                    Origin.UNKNOWN,
                    e);
        }
    }
}
