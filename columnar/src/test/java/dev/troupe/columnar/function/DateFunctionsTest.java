package dev.troupe.columnar.function;

import static dev.troupe.columnar.evaluate.Expressions.ZONE;
import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.columnar.evaluate.Expressions.cast;
import static dev.troupe.columnar.evaluate.Expressions.outcome;
import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;
import static dev.troupe.types.Primitive.TIMESTAMP_NTZ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.evaluate.Sample;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.kernel.WallClock;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calendar, against {@code java.time}. */
class DateFunctionsTest {
    private final Random random = new Random(13);
    private final Sample sample = new Sample(random);
    private final ColumnRef date = sample.column(DATE, this::anyDate);
    private final ColumnRef number = sample.column(INT, () -> random.nextInt(-500, 500));

    /** Within three days of the clocks going forward or back. */
    private final ColumnRef instant = sample.column(
            TIMESTAMP,
            () -> Instant.parse(random.nextBoolean() ? "2021-03-14T10:00:00Z" : "1969-10-26T09:00:00Z")
                    .plusSeconds(900L * random.nextInt(-300, 300))
                    .plusMillis(random.nextInt(-1, 2)));

    @Test
    void readsTheFieldsOfDates() {
        onDates(call("year", date), LocalDate::getYear);
        onDates(call("quarter", date), day -> day.get(IsoFields.QUARTER_OF_YEAR));
        onDates(call("month", date), LocalDate::getMonthValue);
        onDates(call("day", date), LocalDate::getDayOfMonth);
        onDates(call("dayofyear", date), LocalDate::getDayOfYear);
        onDates(call("dayofweek", date), day -> day.getDayOfWeek().plus(1).getValue());
        onDates(call("extract", "WEEK", date), day -> day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        onDates(call("extract", "yearofweek", date), day -> day.get(IsoFields.WEEK_BASED_YEAR));
    }

    @Test
    void movesDates() {
        onDates(call("last_day", date), day -> day.with(TemporalAdjusters.lastDayOfMonth()));
        onDates(call("trunc", date, "QUARTER"), day -> day.with(IsoFields.DAY_OF_QUARTER, 1));
        onDates(call("trunc", date, "week"), day -> day.with(DayOfWeek.MONDAY));
        onDates(call("-", date, Period.ofMonths(13)), day -> day.minusMonths(13));
        onDates(call("make_date", call("year", date), call("month", date), call("day", date)), day -> day);
        sample.checkStrict(call("add_months", date, number), row -> ((LocalDate) row[0]).plusMonths((Integer) row[1]));
        sample.checkStrict(call("date_sub", date, number), row -> ((LocalDate) row[0]).minusDays((Integer) row[1]));
        assertThat(outcome(call("date_add", LocalDate.of(2020, 1, 1), Integer.MAX_VALUE)))
                .isEqualTo("DATETIME_OVERFLOW");
    }

    @Test
    void writesAndReadsDatesAndTimestamps() {
        onDates(cast(date, STRING), LocalDate::toString);
        onDates(cast(cast(date, STRING), DATE), day -> day);
        onInstants(
                cast(cast(instant, STRING), TIMESTAMP),
                time -> time.withEarlierOffsetAtOverlap().toInstant());
    }

    @Test
    void followsTheZoneAcrossChangesOfTheClock() {
        onInstants(call("hour", instant), ZonedDateTime::getHour);
        onInstants(call("minute", instant), ZonedDateTime::getMinute);
        onInstants(cast(instant, DATE), ZonedDateTime::toLocalDate);
        onInstants(cast(instant, TIMESTAMP_NTZ), ZonedDateTime::toLocalDateTime);
        onInstants(
                call("+", instant, Duration.ofHours(25)),
                time -> time.plusDays(1).plusHours(1).toInstant());
        onInstants(
                call("-", instant, Period.ofMonths(6)),
                time -> time.minusMonths(6).toInstant());
        ColumnRef local = sample.column(
                TIMESTAMP_NTZ, () -> LocalDateTime.of(2021, 3, 14, 2, 30).plusDays(random.nextInt(-1, 4) * 119L));
        sample.checkStrict(
                cast(local, TIMESTAMP),
                row -> ((LocalDateTime) row[3]).atZone(ZONE).toInstant());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"America/Los_Angeles", "Pacific/Apia", "Australia/Lord_Howe", "Africa/Casablanca", "+05:30"})
    void wallClockAgreesWithZoneRulesInAnyOrder(String name) {
        ZoneId zone = ZoneId.of(name);
        WallClock clock = new WallClock(zone);
        for (int i = 0; i < 2000; i++) {
            Instant any = Instant.ofEpochSecond(random.nextLong(-3_000_000_000L, 3_000_000_000L));
            ZoneOffsetTransition change = zone.getRules().nextTransition(any);
            ZonedDateTime time = (change == null ? any : change.getInstant())
                    .plusSeconds(900L * random.nextInt(-110, 110))
                    .atZone(zone);
            LocalDateTime local = time.toLocalDateTime().plusHours(1);
            assertThat(clock.toLocal(micros(time))).isEqualTo(micros(time.withZoneSameLocal(ZoneOffset.UTC)));
            assertThat(clock.toInstant(micros(local.atZone(ZoneOffset.UTC)))).isEqualTo(micros(local.atZone(zone)));
            int months = random.nextInt(-2, 3) * 6;
            int days = random.nextInt(-2, 3);
            assertThat(clock.plus(micros(time), months, days))
                    .isEqualTo(micros(time.plusMonths(months).plusDays(days)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "M/d/yy h:mm a",
                "d MMMM yyyy H:m:s.SSS",
                "yyyyMMdd'T'HHmmss",
                "ddMMMyyyy hh a",
                "EEE EEEE yyyy-MM-dd HH:mm:ss.SSSSSXXX"
            })
    void writesAndReadsPatternsAsJavaDoes(String pattern) {
        ColumnRef time = sample.column(
                TIMESTAMP, () -> Instant.ofEpochMilli(random.nextLong(-3_000_000_000_000L, 4_000_000_000_000L)));
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
        sample.checkStrict(
                call("date_format", time, pattern), row -> formatter.format(((Instant) row[3]).atZone(ZONE)));
        if (pattern.startsWith("E")) {
            return;
        }
        ColumnRef text = sample.column(STRING, () -> {
            char[] written = formatter
                    .format(LocalDateTime.ofEpochSecond(random.nextInt(), 0, ZoneOffset.UTC))
                    .toCharArray();
            written[random.nextInt(written.length)] ^= (char) random.nextInt(3);
            return new String(written);
        });
        sample.checkStrict(call("try_to_timestamp", text, pattern), row -> {
            try {
                return LocalDateTime.parse(
                                (String) row[4],
                                new DateTimeFormatterBuilder()
                                        .parseCaseInsensitive()
                                        .append(formatter)
                                        .toFormatter(Locale.US)
                                        .withResolverStyle(ResolverStyle.STRICT))
                        .atZone(ZONE)
                        .toInstant();
            } catch (DateTimeException _) {
                return null;
            }
        });
    }

    @Test
    void datesThatLieCloseTogetherShareTheirResults() {
        ColumnRef near = sample.column(DATE, () -> LocalDate.ofEpochDay(random.nextInt(18_000, 18_100)));
        sample.checkStrict(
                call("date_format", near, "d MMM"),
                row -> ((LocalDate) row[3]).format(DateTimeFormatter.ofPattern("d MMM", Locale.US)));
        sample.check(
                call("nvl", call("day", near), 0), row -> row[3] == null ? 0 : ((LocalDate) row[3]).getDayOfMonth());
        // It fails for the day just before those that the rows have.
        sample.checkStrict(
                call("div", 100, call("datediff", near, LocalDate.ofEpochDay(17_999))),
                row -> 100 / (((LocalDate) row[3]).toEpochDay() - 17_999));
    }

    private static long micros(ZonedDateTime time) {
        return time.toEpochSecond() * 1_000_000;
    }

    @Test
    void theCurrentDateIsThatOfTheZone() {
        assertThat(outcome(call("current_date"))).isEqualTo("2024-04-30");
        assertThat(outcome(call("current_timestamp"))).isEqualTo("2024-04-30 20:00:00");
    }

    private LocalDate anyDate() {
        return switch (random.nextInt(3)) {
            case 0 -> LocalDate.ofEpochDay(random.nextInt(-2_147_000_000, 2_147_000_000));
            case 1 -> LocalDate.ofEpochDay(random.nextInt(-30_000, 30_000));
            default ->
                LocalDate.of(100 * random.nextInt(-5, 25), random.nextBoolean() ? 1 : 3, 1)
                        .plusDays(random.nextInt(-2, 2));
        };
    }

    private void onDates(Expression expression, Function<LocalDate, Object> oracle) {
        sample.checkStrict(expression, row -> oracle.apply((LocalDate) row[0]));
    }

    private void onInstants(Expression expression, Function<ZonedDateTime, Object> oracle) {
        sample.checkStrict(expression, row -> oracle.apply(((Instant) row[2]).atZone(ZONE)));
    }
}
