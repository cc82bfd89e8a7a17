package dev.troupe.columnar.text;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.text.DecimalFormatSymbols;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How times and numbers are spelled. With no pattern, times are read as casts read them and written in ISO 8601. */
public final class TextStyle {
    private static final DateTimeFormatter ISO_LOCAL = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 6, true)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter ISO_INSTANT =
            new DateTimeFormatterBuilder().append(ISO_LOCAL).appendOffsetId().toFormatter(Locale.ROOT);
    private static final Pattern NARROW_OR_QUOTED = Pattern.compile("'[^']*'|([GMLEQq])\\1{4}");
    private static final Pattern YEAR_OR_QUOTED = Pattern.compile("'[^']*'|y");

    private final ZoneId zone;
    private final Map<DataType, DateTimeFormatter> patterns;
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
    public TextStyle(ZoneId zone, Map<DataType, DateTimeFormatter> patterns, @Nullable Locale numbers) {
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

    /** A formatter for one of Spark's patterns, which refuses days that do not exist. */
    public static DateTimeFormatter pattern(String pattern, Locale locale) {
        if (NARROW_OR_QUOTED.matcher(pattern).results().anyMatch(part -> part.group(1) != null)) {
            throw new IllegalArgumentException(
                    "Five letters stand for an initial, which does not tell the value: " + pattern);
        }
        // A strict formatter wants an era beside the year of an era.
        String proleptic = pattern.contains("G")
                ? pattern
                : YEAR_OR_QUOTED
                        .matcher(pattern)
                        .replaceAll(part -> part.group().equals("y") ? "u" : Matcher.quoteReplacement(part.group()));
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(proleptic)
                .toFormatter(locale)
                .withResolverStyle(ResolverStyle.STRICT);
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

    /** The value, as its lane holds it, of a type that {@link #hasPattern}; null if the text does not fit. */
    public @Nullable Long parse(String text, DataType type) {
        try {
            TemporalAccessor parsed = Objects.requireNonNull(patterns.get(type)).parse(text);
            LocalDate date = LocalDate.from(parsed);
            if (type == Primitive.DATE) {
                return date.toEpochDay();
            }
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
                return null;
            }
            LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
            ZoneId written = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone);
            return (Long) Values.fromExternal(
                    type == Primitive.TIMESTAMP ? local.atZone(written).toInstant() : local, type);
        } catch (DateTimeException | TroupeException _) {
            return null;
        }
    }

    /** Whether {@link #print} spells this type differently from a cast. */
    boolean prints(DataType type) {
        return type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ || hasPattern(type);
    }

    String print(long value, DataType type) {
        DateTimeFormatter formatter =
                patterns.getOrDefault(type, type == Primitive.TIMESTAMP ? ISO_INSTANT : ISO_LOCAL);
        Object time = Objects.requireNonNull(Values.toExternal(value, type));
        try {
            return formatter.format(time instanceof Instant instant ? instant.atZone(zone) : (TemporalAccessor) time);
        } catch (DateTimeException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "The pattern does not suit a %s: %s.".formatted(type.sql(), e.getMessage()),
                    Origin.UNKNOWN,
                    e);
        }
    }
}
