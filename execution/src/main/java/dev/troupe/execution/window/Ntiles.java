package dev.troupe.execution.window;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;

/** Deals each partition into buckets, of which the first ones take the rows that are left over. */
final class Ntiles implements Calculator {
    private final int buckets;
    private final Scratch out = new Scratch();

    Ntiles(int buckets) {
        this.buckets = buckets;
    }

    @Override
    public Vector compute(Places places) {
        long[] numbers = out.longs(places.count());
        for (int i = 0; i < places.count(); i++) {
            int rows = places.partitionEnds[i] - places.partitionStarts[i];
            int row = places.first() + i - places.partitionStarts[i];
            int size = rows / buckets;
            int larger = rows % buckets;
            numbers[i] = 1L + (row < larger * (size + 1) ? row / (size + 1) : (row - larger) / size);
        }
        return new LongVector(numbers, null);
    }
}
