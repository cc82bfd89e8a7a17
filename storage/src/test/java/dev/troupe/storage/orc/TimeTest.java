package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.scan.Calendars;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates and timestamps keep the fields that their writer saw, across calendars and time zones. */
@Isolated
class TimeTest {
    private final TimeZone original = TimeZone.getDefault();

    @TempDir
    Path directory;

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(original);
    }

    @Test
    void julianDaysKeepTheirYearMonthAndDay() {
        GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        for (long day = -900_000; day < -140_000; day++) {
            hybrid.setTimeInMillis(day * Calendars.MILLIS_PER_DAY);
            int yearOfEra = hybrid.get(GregorianCalendar.YEAR);
            long expected = LocalDate.of(
                                    hybrid.get(GregorianCalendar.ERA) == GregorianCalendar.AD
                                            ? yearOfEra
                                            : 1 - yearOfEra,
                                    hybrid.get(GregorianCalendar.MONTH) + 1,
                                    1)
                            .toEpochDay()
                    + hybrid.get(GregorianCalendar.DAY_OF_MONTH)
                    - 1;
            if (Calendars.prolepticDay(day) != expected) {
                assertThat(Calendars.prolepticDay(day)).as("day %d", day).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oldDatesAreReadAndFoundInEitherCalendar(boolean proleptic) {
        // 15 June 1200 is seven days later by the Julian calendar. The writer takes its input to be Julian.
        long day = LocalDate.of(1200, 6, 15).toEpochDay();
        FileIdentity file = new ReferenceWriter("d:date")
                .options(options -> options.setProlepticGregorian(proleptic))
                .write(directory.resolve("f"), List.of(day + 7));

        try (Scans scans = new Scans(0)) {
            assertThat(scans.read(file, new StructField("d", Primitive.DATE), only(day)))
                    .containsExactly(day);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "UTC, UTC",
        "America/Los_Angeles, America/Los_Angeles",
        "America/Los_Angeles, Asia/Kolkata",
        "Australia/Sydney, UTC",
        "UTC, Europe/Paris"
    })
    void timestampsKeepTheirTimeOfDay(String writerZone, String readerZone) {
        for (String text : List.of(
                "0001-01-02 00:00:00",
                "1200-06-15 01:02:03.000004",
                "1850-01-01 12:00:00",
                "1960-05-05 10:00:00.25",
                "2014-12-31 23:59:59.999999",
                "2024-03-10 03:00:00",
                "2024-07-01 12:00:00.001",
                "9999-12-31 23:59:59.999999")) {
            TimeZone.setDefault(TimeZone.getTimeZone(writerZone));
            FileIdentity file =
                    new ReferenceWriter("t:timestamp").write(directory.resolve("f"), List.of(Timestamp.valueOf(text)));
            TimeZone.setDefault(TimeZone.getTimeZone(readerZone));
            Object expected = Values.fromExternal(
                    LocalDateTime.parse(text.replace(' ', 'T'))
                            .atZone(ZoneId.of(readerZone))
                            .toInstant(),
                    Primitive.TIMESTAMP);

            try (Scans scans = new Scans(0)) {
                assertThat(scans.read(file, new StructField("t", Primitive.TIMESTAMP), only(expected)))
                        .as(text)
                        .containsExactly(expected);
            }
        }
    }

    @Test
    void instantsAreTheSameInEveryZone() {
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
        long micros = 1_700_000_000_123_456L;
        FileIdentity file =
                new ReferenceWriter("t:timestamp with local time zone").write(directory.resolve("f"), List.of(micros));
        TimeZone.setDefault(TimeZone.getTimeZone("America/Denver"));

        try (Scans scans = new Scans(0)) {
            StructField field = new StructField("t", Primitive.TIMESTAMP);
            assertThat(scans.read(file, field, only(micros))).containsExactly(micros);
            assertThat(scans.read(file, field, only(micros + 60_000_000))).isEmpty();
        }
    }

    private static Domain only(Object value) {
        return new Domain(List.of(Range.point(value)), false);
    }
}
