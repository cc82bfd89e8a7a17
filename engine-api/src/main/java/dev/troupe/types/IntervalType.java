package dev.troupe.types;

/** A count of months ({@code YEAR} to {@code MONTH}) or of microseconds ({@code DAY} to {@code SECOND}). */
public record IntervalType(Unit start, Unit end) implements DataType {
    public static final IntervalType YEAR_TO_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);
    public static final IntervalType DAY_TO_SECOND = new IntervalType(Unit.DAY, Unit.SECOND);

    /** The fields of an interval, from the largest to the smallest. */
    public enum Unit {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND
    }

    public boolean isYearMonth() {
        return start == Unit.YEAR || start == Unit.MONTH;
    }

    @Override
    public String sql() {
        return start == end ? "INTERVAL " + start : "INTERVAL " + start + " TO " + end;
    }
}
