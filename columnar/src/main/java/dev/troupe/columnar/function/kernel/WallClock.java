package dev.troupe.columnar.function.kernel;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;

/** Converts between instants and the wall clock of one time zone, both in microseconds since 1970. It belongs to one thread. */
public final class WallClock {
    /** Five centuries of summer time. */
    private static final int MOST_SPANS = 1 << 10;

    private final ZoneId zone;
    private final ZoneRules rules;

    /** The spans that have been met, in order of time. */
    private final List<Span> spans = new ArrayList<>();

    private Span recent = new Span(0, 0, 0, 0, 0);

    /**
     * A time in which the offset stays the same, in seconds from 1970 and by the wall clock. The times of the wall clock
     * that a transition skips or repeats belong to the span before it.
     */
    private record Span(long offset, long from, long until, long localFrom, long localUntil) {
        /** Negative, zero or positive as it lies before, around or after a second. */
        int compareTo(long second, boolean local) {
            return second >= (local ? localUntil : until) ? -1 : second < (local ? localFrom : from) ? 1 : 0;
        }
    }

    public WallClock(ZoneId zone) {
        this.zone = zone;
        this.rules = zone.getRules();
    }

    public ZoneId zone() {
        return zone;
    }

    /** How far the clock is ahead of UTC at an instant. */
    public long offsetAt(long instant) {
        return offset(instant, false);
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
        return Math.subtractExact(local, offset(local, true));
    }

    /** Moves an instant by months and days of the wall clock. */
    public long plus(long instant, long months, long days) {
        long moved = months == 0 ? instant : onDay(instant, Dates.plusMonths(day(instant), months));
        return days == 0 ? moved : onDay(moved, day(moved) + days);
    }

    /** The same time of the wall clock on another day. If the clock shows it twice there, the offset stays if it can. */
    private long onDay(long instant, long day) {
        long offset = offsetAt(instant);
        long kept = Math.addExact(instant, Math.multiplyExact(day - day(instant), Dates.MICROS_PER_DAY));
        return offsetAt(kept) == offset ? kept : toInstant(Math.addExact(kept, offset));
    }

    private long offset(long micros, boolean local) {
        long second = Math.floorDiv(micros, Dates.MICROS_PER_SECOND);
        if (recent.compareTo(second, local) != 0) {
            recent = find(second, local);
        }
        return recent.offset();
    }

    private Span find(long second, boolean local) {
        if (spans.size() == MOST_SPANS) {
            spans.clear();
        }
        int low = 0;
        for (int high = spans.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            int order = spans.get(middle).compareTo(second, local);
            if (order == 0) {
                return spans.get(middle);
            }
            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle;
        }
        // No offset reaches a day, so the span of a wall-clock time is found by going on from the day before.
        Span span = spanAt(local ? second - Dates.MICROS_PER_DAY / Dates.MICROS_PER_SECOND : second);
        while (span.compareTo(second, local) < 0) {
            span = spanAt(span.until());
        }
        spans.add(low, span);
        return span;
    }

    private Span spanAt(long second) {
        Instant moment = Instant.ofEpochSecond(second);
        ZoneOffsetTransition previous = rules.previousTransition(moment.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(moment);
        return new Span(
                rules.getOffset(moment).getTotalSeconds() * Dates.MICROS_PER_SECOND,
                previous == null ? Long.MIN_VALUE : previous.toEpochSecond(),
                next == null ? Long.MAX_VALUE : next.toEpochSecond(),
                previous == null ? Long.MIN_VALUE : laterReading(previous),
                next == null ? Long.MAX_VALUE : laterReading(next));
    }

    private static long laterReading(ZoneOffsetTransition transition) {
        return transition.toEpochSecond()
                + Math.max(
                        transition.getOffsetBefore().getTotalSeconds(),
                        transition.getOffsetAfter().getTotalSeconds());
    }
}
