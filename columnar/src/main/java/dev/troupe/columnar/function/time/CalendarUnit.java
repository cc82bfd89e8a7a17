package dev.troupe.columnar.function.time;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.types.IntervalType;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The units that timestamps are cut to and counted in. */
public enum CalendarUnit {
    MICROSECOND(1),
    MILLISECOND(1000),
    SECOND(Dates.MICROS_PER_SECOND),
    MINUTE(Dates.MICROS_PER_MINUTE),
    HOUR(Dates.MICROS_PER_HOUR),
    DAY(Dates.MICROS_PER_DAY),
    WEEK(7 * Dates.MICROS_PER_DAY),
    MONTH(1),
    QUARTER(3),
    YEAR(12);

    /** Microseconds up to a week, and then months. */
    private final long length;

    CalendarUnit(long length) {
        this.length = length;
    }

    /** The unit with this name or abbreviation, in any case. */
    public static Optional<CalendarUnit> named(String written) {
        return switch (written.toUpperCase(Locale.ROOT)) {
            case "YYYY", "YY" -> Optional.of(YEAR);
            case "MON", "MM" -> Optional.of(MONTH);
            case "DD" -> Optional.of(DAY);
            case String name ->
                Stream.of(values()).filter(unit -> unit.name().equals(name)).findFirst();
        };
    }

    public boolean isLongerThanDay() {
        return compareTo(DAY) > 0;
    }

    /** The first day of the unit that a day lies in. */
    public long firstDay(long day) {
        return switch (this) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY -> day;
            case WEEK -> day - Dates.weekday(day);
            case MONTH -> day - Dates.dayOfMonth(day) + 1;
            case QUARTER -> Dates.of(Dates.year(day), (Dates.month(day) - 1) / 3 * 3 + 1, 1);
            case YEAR -> Dates.of(Dates.year(day), 1, 1);
        };
    }

    /** One of this unit, as an interval. */
    Literal length() {
        return new Literal(length, compareTo(MONTH) < 0 ? IntervalType.DAY_TO_SECOND : IntervalType.YEAR_TO_MONTH);
    }

    /** The instant at which the unit around another starts. */
    long startOf(long instant, WallClock clock) {
        if (isLongerThanDay()) {
            return clock.toInstant(Math.multiplyExact(firstDay(clock.day(instant)), Dates.MICROS_PER_DAY));
        }
        long local = clock.toLocal(instant);
        long past = Math.floorMod(local, length);
        long start = Math.subtractExact(instant, past);
        // Where the offset is the same, the start stays on this side of an hour that clocks show twice.
        return clock.toLocal(start) == local - past ? start : clock.toInstant(local - past);
    }
}
