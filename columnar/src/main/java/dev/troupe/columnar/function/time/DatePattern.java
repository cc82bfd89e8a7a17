package dev.troupe.columnar.function.time;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.kernel.WallClock;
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
 * less a few letters. It belongs to one thread.
 */
public final class DatePattern {
    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
    private static final Pattern NEVER = Pattern.compile("[YWwuecAnNpB]+|([GMLEQq])\\1{4,}|y{7,}");
    private static final Pattern NOT_READ = Pattern.compile("[EFQq]+");
    private static final int NANO_DIGITS = 9;
    private static final int NANOS_PER_MICRO = 1000;

    private final DateTimeFormatter formatter;
    private final @Nullable DigitPattern digits;
    private final ZoneId zone;
    private final WallClock clock;

    /** For wall-clock times, the zone is UTC. */
    public DatePattern(String pattern, boolean reading, ZoneId zone) {
        this.zone = zone;
        this.clock = new WallClock(zone);
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(match -> match.group()).toList();
        try {
            formatter = formatter(tokens, reading);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_FORMAT,
                    "'" + pattern + "' is not a pattern of dates and times. " + e.getMessage(),
                    Origin.UNKNOWN,
                    e);
        }
        digits = DigitPattern.of(tokens);
    }

    /** Sets the row's result to the text of an instant. */
    public void write(long instant, Cursor row) {
        if (digits == null || !digits.write(clock.toLocal(instant), row)) {
            row.set(formatter.format(
                    Instant.EPOCH.plus(instant, ChronoUnit.MICROS).atZone(zone)));
        }
    }

    /**
     * The instant that a text names. Fields that the pattern lacks are those of 1970-01-01 00:00.
     *
     * @param zoned whether a zone in the text counts
     * @throws DateTimeException if the text does not fit
     */
    public long read(Text text, boolean zoned) {
        long local = digits == null ? DigitPattern.NO_MATCH : digits.read(text);
        if (local != DigitPattern.NO_MATCH) {
            return clock.toInstant(local);
        }
        TemporalAccessor fields = formatter.parse(text.toString());
        ZoneId written = zoned ? fields.query(TemporalQueries.zone()) : null;
        ZonedDateTime time = ZonedDateTime.of(date(fields), time(fields), written == null ? zone : written);
        return Dates.combine(time.toEpochSecond(), Dates.MICROS_PER_SECOND, time.getNano() / NANOS_PER_MICRO);
    }

    private static DateTimeFormatter formatter(List<String> tokens, boolean reading) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        boolean hasEra = tokens.stream().anyMatch(token -> token.startsWith("G"));
        StringBuilder pending = new StringBuilder();
        for (String token : tokens) {
            if (NEVER.matcher(token).matches()
                    || (reading && NOT_READ.matcher(token).matches())) {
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
                .toFormatter(Locale.US)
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
