package dev.troupe.text;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

/** The expected texts are Spark's. */
class ValueTextTest {
    @Test
    void writesNumbersAndBytes() {
        assertThat(ValueText.of(new BigDecimal("1E-8"), new DecimalType(8, 8), UTC))
                .isEqualTo("0.00000001");
        assertThat(ValueText.of(1e7, Primitive.DOUBLE, UTC)).isEqualTo("1.0E7");
        assertThat(ValueText.of(0.1f, Primitive.FLOAT, UTC)).isEqualTo("0.1");
        assertThat(ValueText.of(new byte[] {65, 66}, Primitive.BINARY, UTC)).isEqualTo("AB");
    }

    @Test
    void writesTimestampsInTheZoneWithoutTrailingZeros() {
        ZoneId paris = ZoneId.of("Europe/Paris");
        assertThat(ValueText.of(Instant.parse("2020-07-01T00:00:00Z"), Primitive.TIMESTAMP, paris))
                .isEqualTo("2020-07-01 02:00:00");
        assertThat(ValueText.of(LocalDateTime.parse("-0044-03-15T01:02:03.040"), Primitive.TIMESTAMP_NTZ, paris))
                .isEqualTo("-0044-03-15 01:02:03.04");
    }

    @Test
    void writesIntervalsInFullForTheShellAndAsLiteralsForCasts() {
        Duration duration = Duration.parse("-P1DT2H3M4.5S");
        IntervalType months = new IntervalType(Unit.MONTH, Unit.MONTH);
        assertThat(ValueText.of(duration, IntervalType.DAY_TO_SECOND, UTC)).isEqualTo("-1 02:03:04.500000000");
        assertThat(ValueText.of(Period.ofMonths(-14), months, UTC)).isEqualTo("-1-2");
        assertThat(ValueText.cast(Period.ofMonths(14), months, UTC)).isEqualTo("INTERVAL '14' MONTH");
        assertThat(ValueText.cast(duration, new IntervalType(Unit.HOUR, Unit.SECOND), UTC))
                .isEqualTo("INTERVAL '-26:03:04.5' HOUR TO SECOND");
    }
}
