package dev.troupe.columnar.function.time;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.kernel.WallClock;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's patterns for dates and times, such as {@code yyyy-MM-dd HH:mm}: those of {@link DateTimeFormatter},
 * less a few letters. Threads may share it, each with a clock of its own.
 */
public final class DatePattern {
    /** What {@link #read} gives for a text that does not fit. */
    public static final long NO_MATCH = Long.MIN_VALUE;

    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
    private static final String INITIALS = "([GMLEQq])\\1{4,}";
    private static final String NOT_SPARKS = INITIALS + "|[YWwuecAnNpB]+|y{7,}";
    private static final int NANO_DIGITS = 9;
    private static final int NANOS_PER_MICRO = 1000;

    /** What a pattern is for. */
    public enum Use {
        WRITING(NOT_SPARKS),
        /** Fields that the pattern lacks are those of 1970-01-01 00:00. */
        READING(NOT_SPARKS + "|[EFQq]+"),
        /** Both, for the values in a file. A text must tell a whole date, and which half of the day an hour is in. */
        FILES(INITIALS);

        private final Pattern refused;

        Use(String refused) {
            this.refused = Pattern.compile(refused);
        }
    }

    private final Use use;
    private final DateTimeFormatter formatter;

    /** The same, for reading without an exception for each text that does not fit. */
    private final Format parser;

    private final @Nullable PlainPattern plain;
    private final boolean readsPlainly;

    /** A pattern that does not suit the use is an {@link IllegalArgumentException}. */
    public DatePattern(String pattern, Use use, Locale locale) {
        this.use = use;
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(match -> match.group()).toList();
        try {
            formatter = formatter(tokens, use, locale);
        } catch (IllegalStateException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        parser = formatter.toFormat();
        plain = PlainPattern.of(tokens, locale);
        readsPlainly = plain != null && (use != Use.FILES || plain.isWhole());
    }

    /** Sets the row's result to the text of an instant. */
    public void write(long instant, WallClock clock, Cursor row) {
        long offset = clock.offsetAt(instant);
        long time = Math.floorMod(Math.floorMod(instant, Dates.MICROS_PER_DAY) + offset, Dates.MICROS_PER_DAY);
        if (plain == null || !plain.write(clock.day(instant), time, offset, row)) {
            row.set(format(Instant.EPOCH.plus(instant, ChronoUnit.MICROS).atZone(clock.zone())));
        }
    }

    /** The text of a value, or a {@link DateTimeException} if it lacks a field of the pattern. */
    public String format(TemporalAccessor value) {
        return formatter.format(value);
    }

    /**
     * The instant that a text names, or {@link #NO_MATCH}.
     *
     * @param zoned whether a zone in the text counts
     */
    public long read(Text text, WallClock clock, boolean zoned) {
        long local = plain != null && readsPlainly ? plain.read(text) : NO_MATCH;
        if (local != NO_MATCH) {
            return clock.toInstant(local);
        }
        String written = use == Use.FILES ? text.toString().strip() : text.toString();
        ParsePosition position = new ParsePosition(0);
        try {
            if (!(parser.parseObject(written, position) instanceof TemporalAccessor fields)
                    || position.getIndex() < written.length()
                    || (use == Use.FILES && !isWhole(fields))) {
                return NO_MATCH;
            }
            ZoneId zone = zoned ? fields.query(TemporalQueries.zone()) : null;
            ZonedDateTime time = ZonedDateTime.of(date(fields), time(fields), zone == null ? clock.zone() : zone);
            return Dates.combine(time.toEpochSecond(), Dates.MICROS_PER_SECOND, time.getNano() / NANOS_PER_MICRO);
        } catch (DateTimeException _) {
            return NO_MATCH;
        }
    }

    private static boolean isWhole(TemporalAccessor fields) {
        return fields.query(TemporalQueries.localDate()) != null
                && (fields.query(TemporalQueries.localTime()) != null || !fields.isSupported(ChronoField.HOUR_OF_AMPM));
    }

    private static DateTimeFormatter formatter(List<String> tokens, Use use, Locale locale) {
        boolean reading = use == Use.READING;
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        boolean hasEra = tokens.stream().anyMatch(token -> token.startsWith("G"));
        StringBuilder pending = new StringBuilder();
        for (String token : tokens) {
            if (use.refused.matcher(token).matches()) {
                throw new IllegalArgumentException(token + " cannot be used" + (reading ? " for reading." : "."));
            }
            if (reading && token.startsWith("S") && token.length() <= NANO_DIGITS) {
                // A fraction may be shorter than its letters.
                builder.appendPattern(pending.toString())
                        .appendFraction(ChronoField.NANO_OF_SECOND, 1, token.length(), false);
                pending.setLength(0);
            } else if (token.equals("F")) {
                // Newer versions of Java give this letter another meaning than Spark's.
                builder.appendPattern(pending.toString()).appendValue(ChronoField.ALIGNED_DAY_OF_WEEK_IN_MONTH);
                pending.setLength(0);
            } else {
                pending.append(token.startsWith("y") && !hasEra ? token.replace('y', 'u') : token);
            }
        }
        return builder.appendPattern(pending.toString())
                .toFormatter(locale)
                .withChronology(IsoChronology.INSTANCE)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static LocalDate date(TemporalAccessor fields) {
        LocalDate whole = fields.query(TemporalQueries.localDate());
        if (whole != null) {
            return whole;
        }
        int year = field(fields, ChronoField.YEAR, LocalDate.EPOCH.getYear());
        LocalDate date = fields.isSupported(ChronoField.DAY_OF_YEAR)
                ? LocalDate.ofYearDay(year, fields.get(ChronoField.DAY_OF_YEAR))
                : LocalDate.of(
                        year, field(fields, ChronoField.MONTH_OF_YEAR, 1), field(fields, ChronoField.DAY_OF_MONTH, 1));
        for (ChronoField part : List.of(ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)) {
            if (field(fields, part, date.get(part)) != date.get(part)) {
                throw new DateTimeException("The day of the year is another date");
            }
        }
        return date;
    }

    private static LocalTime time(TemporalAccessor fields) {
        LocalTime whole = fields.query(TemporalQueries.localTime());
        if (whole != null) {
            return whole;
        }
        int hour = field(
                fields,
                ChronoField.HOUR_OF_DAY,
                field(fields, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(fields, ChronoField.AMPM_OF_DAY, 0));
        return LocalTime.of(
                hour,
                field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                field(fields, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor fields, ChronoField field, int otherwise) {
        return fields.isSupported(field) ? fields.get(field) : otherwise;
    }
}
