package dev.troupe.columnar.function.kernel;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts between instants and the wall clock of one time zone, both in microseconds since 1970. */
public final class WallClock {
    private final ZoneId zone;
    private final ZoneRules rules;

    /** The offset is known to hold for the seconds from {@code validFrom} up to {@code validUntil}. */
    private long offset;

    private long validFrom;
    private long validUntil;

    public WallClock(ZoneId zone) {
        this.zone = zone;
        this.rules = zone.getRules();
    }

    /** The zone of a name. Like Spark, this takes short names, and offsets whose hours or minutes have one digit. */
    public static ZoneId zoneNamed(String name) {
        String padded = name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
        return ZoneId.of(padded, ZoneId.SHORT_IDS);
    }

    public long toLocal(long instant) {
        return Math.addExact(instant, offsetAt(instant));
    }

    public long day(long instant) {
        long time = Math.floorMod(instant, Dates.MICROS_PER_DAY) + offsetAt(instant);
        return Math.floorDiv(instant, Dates.MICROS_PER_DAY) + Math.floorDiv(time, Dates.MICROS_PER_DAY);
    }

    /** A time that the clock skips is moved on by the gap; one that it shows twice is taken the first time. */
    public long toInstant(long local) {
        long second = Math.floorDiv(local, Dates.MICROS_PER_SECOND);
        long margin = 2 * Dates.MICROS_PER_DAY / Dates.MICROS_PER_SECOND;
        if (second - margin >= validFrom && second + margin < validUntil) {
            return Math.subtractExact(local, offset);
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        long instant = withFraction(time.atZone(zone), local);
        offsetAt(instant);
        return instant;
    }

    /** Moves an instant by months and days of the wall clock. */
    public long plus(long instant, long months, long days) {
        if (months == 0 && days == 0) {
            return instant;
        }
        Instant second = Instant.ofEpochSecond(Math.floorDiv(instant, Dates.MICROS_PER_SECOND));
        return withFraction(second.atZone(zone).plusMonths(months).plusDays(days), instant);
    }

    private static long withFraction(ZonedDateTime second, long micros) {
        return Dates.combine(
                second.toEpochSecond(), Dates.MICROS_PER_SECOND, Math.floorMod(micros, Dates.MICROS_PER_SECOND));
    }

    private long offsetAt(long instant) {
        long second = Math.floorDiv(instant, Dates.MICROS_PER_SECOND);
        if (second < validFrom || second >= validUntil) {
            Instant moment = Instant.ofEpochSecond(second);
            ZoneOffsetTransition previous = rules.previousTransition(moment.plusSeconds(1));
            ZoneOffsetTransition next = rules.nextTransition(moment);
            offset = rules.getOffset(moment).getTotalSeconds() * Dates.MICROS_PER_SECOND;
            validFrom = previous == null ? Long.MIN_VALUE : previous.toEpochSecond();
            validUntil = next == null ? Long.MAX_VALUE : next.toEpochSecond();
        }
        return offset;
    }
}
