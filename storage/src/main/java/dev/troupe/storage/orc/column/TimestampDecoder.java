package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.file.Footer;
import dev.troupe.storage.orc.stream.Integers;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.scan.Calendars;
import dev.troupe.storage.store.ByteSource;
import java.util.TimeZone;
import org.apache.orc.impl.SerializationUtils;

/**
 * Timestamps, stored as seconds since 2015 began in the writer's time zone, and nanoseconds. As in Spark, a value keeps
 * the date and time of day that the writer saw, now in the reader's zone. For instants both zones are UTC,
 * and in Troupe's own files both are the writer's.
 */
final class TimestampDecoder implements ValueDecoder {
    private static final long MILLIS_AT_2015 = 1_420_070_400_000L;

    /** By the last three bits of the stored nanoseconds, which count dropped zeros. */
    private static final int[] NANOS_FACTORS = {1, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};

    private final Integers seconds;
    private final Integers nanos;
    private final TimeZone writerZone;
    private final TimeZone readerZone;

    private final boolean sameZone;
    private final long origin;
    private final boolean hybridCalendar;
    private final boolean exact;
    private final ByteSource file;

    TimestampDecoder(
            Integers seconds,
            Integers nanos,
            TimeZone writerZone,
            TimeZone readerZone,
            Footer footer,
            ByteSource file) {
        this.seconds = seconds;
        this.nanos = nanos;
        this.writerZone = writerZone;
        this.readerZone = readerZone;

        this.sameZone = writerZone.hasSameRules(readerZone);
        this.origin = (MILLIS_AT_2015 - writerZone.getOffset(MILLIS_AT_2015 - writerZone.getRawOffset())) / 1000;
        this.hybridCalendar = footer.hybridCalendar();
        this.exact = !footer.instantsZone().isEmpty();
        this.file = file;
    }

    @Override
    public void seek(Positions positions) {
        seconds.seek(positions);
        nanos.seek(positions);
    }

    @Override
    public void load(int count) {
        seconds.load(count);
        nanos.load(count);
    }

    @Override
    public Vector all(int count) {
        long[] values = seconds.all();
        long[] fractions = nanos.all();
        try {
            for (int i = 0; i < count; i++) {
                values[i] = micros(
                        Math.addExact(values[i], origin),
                        (int) (fractions[i] >>> 3) * NANOS_FACTORS[(int) fractions[i] & 7]);
            }
        } catch (ArithmeticException e) {
            throw file.failure("it holds a timestamp that is out of range", e);
        }
        return new LongVector(values, null);
    }

    private long micros(long stored, int nanosOfSecond) {
        // Writers round seconds towards 1970, but only if the time is not a whole second to the millisecond.
        long second = stored < 0 && nanosOfSecond > 999_999 ? stored - 1 : stored;
        long millis = Math.multiplyExact(second, 1000);
        if (!sameZone) {
            millis = Math.addExact(millis, SerializationUtils.convertBetweenTimezones(writerZone, readerZone, millis));
        }
        long whole = millis < Calendars.ZONES_AGREE_MILLIS && !exact
                ? Calendars.modernSecond(millis, readerZone, hybridCalendar)
                : millis / 1000;
        // Counted from the next second when negative, so that the smallest value does not overflow on the way.
        long carry = whole >>> 63;
        return Math.addExact(
                Math.multiplyExact(whole + carry, 1_000_000), Math.floorDiv(nanosOfSecond, 1000) - carry * 1_000_000);
    }
}
