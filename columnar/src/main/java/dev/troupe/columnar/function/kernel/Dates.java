package dev.troupe.columnar.function.kernel;

import dev.troupe.types.IntervalType.Unit;

/** Arithmetic on days and microseconds since 1970 in the proleptic Gregorian calendar, with no object per value. */
public final class Dates {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /** The digits of a second's fraction. */
    public static final int MICRO_DIGITS = 6;

    /** Later years take a sign and more than four digits. */
    public static final int LAST_PLAIN_YEAR = 9999;

    private static final long DAYS_PER_ERA = 146_097;
    private static final long DAYS_PER_FOUR_YEARS = 1_461;
    private static final long DAYS_FROM_MARCH_TO_JANUARY = 306;

    /** Days are counted from 1 March this many 400-year eras before year 0, so that they are never negative. */
    private static final long ERAS = 15_000;

    private static final long EPOCH = ERAS * DAYS_PER_ERA + 719_468;

    private Dates() {}

    public static long year(long day) {
        long quarters = julianQuarterDays(day);
        long years = quarters / DAYS_PER_FOUR_YEARS;
        long sinceMarch = (quarters - years * DAYS_PER_FOUR_YEARS) >> 2;
        return years - ERAS * 400 + ((DAYS_FROM_MARCH_TO_JANUARY - 1 - sinceMarch) >>> 63);
    }

    public static long month(long day) {
        return ((5 * daysSinceMarch(day) + 2) / 153 + 2) % 12 + 1;
    }

    public static long dayOfMonth(long day) {
        return (5 * daysSinceMarch(day) + 2) % 153 / 5 + 1;
    }

    /** From 0 for Monday to 6 for Sunday. */
    public static long weekday(long day) {
        return Math.floorMod(day + 3, 7);
    }

    /** The day of a date. Months past 12 or below 1 run on into other years. */
    public static long of(long year, long month, long dayOfMonth) {
        long months = (year + ERAS * 400) * 12 + month - 3;
        long years = Math.floorDiv(months, 12);
        long leapDays = (years >> 2) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
        return years * 365 + leapDays + (153 * (months - 12 * years) + 2) / 5 + dayOfMonth - 1 - EPOCH;
    }

    public static boolean isValid(long year, long month, long dayOfMonth) {
        return month >= 1
                && month <= 12
                && dayOfMonth >= 1
                && (dayOfMonth <= 28 || of(year, month, dayOfMonth) < of(year, month + 1, 1));
    }

    /** The same day of a later month, or that month's last. */
    public static long plusMonths(long day, long months) {
        long year = year(day);
        long month = month(day) + months;
        return Math.min(of(year, month, dayOfMonth(day)), of(year, month + 1, 0));
    }

    /** The months or microseconds in one of {@code unit}. */
    public static long length(Unit unit) {
        return switch (unit) {
            case YEAR -> 12;
            case MONTH -> 1;
            case DAY -> MICROS_PER_DAY;
            case HOUR -> MICROS_PER_HOUR;
            case MINUTE -> MICROS_PER_MINUTE;
            case SECOND -> MICROS_PER_SECOND;
        };
    }

    /** {@code count * unit + rest} for a rest below the unit, which overflows only if the result does. */
    public static long combine(long count, long unit, long rest) {
        return count < 0
                ? Math.addExact(Math.multiplyExact(count + 1, unit), rest - unit)
                : Math.addExact(Math.multiplyExact(count, unit), rest);
    }

    /** Four times the day's number, as if every fourth year had been a leap year, plus three. */
    private static long julianQuarterDays(long day) {
        long quarters = 4 * (day + EPOCH) + 3;
        long centuries = quarters / DAYS_PER_ERA;
        return quarters + 4 * (centuries - (centuries >> 2));
    }

    private static long daysSinceMarch(long day) {
        return (julianQuarterDays(day) % DAYS_PER_FOUR_YEARS) >> 2;
    }
}
