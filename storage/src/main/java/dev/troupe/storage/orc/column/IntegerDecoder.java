package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.stream.Integers;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.scan.Calendars;

/** Integers of 16 to 64 bits, and dates. */
final class IntegerDecoder implements ValueDecoder {
    private final Integers integers;
    private final boolean hybridDays;

    IntegerDecoder(Integers integers, boolean hybridDays) {
        this.integers = integers;
        this.hybridDays = hybridDays;
    }

    @Override
    public void seek(Positions positions) {
        integers.seek(positions);
    }

    @Override
    public void load(int count) {
        integers.load(count);
    }

    @Override
    public Vector all(int count) {
        return vector(integers.all(), count);
    }

    @Override
    public Vector pick(int[] rows, int count, Scratch out) {
        return vector(integers.pick(rows, count, out.longs(count)), count);
    }

    private Vector vector(long[] values, int count) {
        if (hybridDays) {
            Calendars.toProleptic(values, count);
        }
        return new LongVector(values, null);
    }
}
