package dev.troupe.execution.window;

import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.optimizer.plan.WindowFunction;

/** Numbers the rows of each partition. */
final class Ranks implements Calculator {
    private final WindowFunction.Numbering numbering;
    private final Scratch out = new Scratch();
    private long denseRank;

    Ranks(WindowFunction.Numbering numbering) {
        this.numbering = numbering;
    }

    @Override
    public Vector compute(Places places) {
        return switch (numbering) {
            case ROW_NUMBER -> rowNumbers(places);
            case RANK -> ranks(places);
            case DENSE_RANK -> denseRanks(places);
            case PERCENT_RANK -> shares(places, places.peerStarts, 1);
            case CUME_DIST -> shares(places, places.peerEnds, 0);
        };
    }

    private Vector rowNumbers(Places places) {
        long[] numbers = out.longs(places.count());
        for (int i = 0; i < places.count(); i++) {
            numbers[i] = places.first() + i - places.partitionStarts[i] + 1L;
        }
        return new LongVector(numbers, null);
    }

    private Vector ranks(Places places) {
        long[] ranks = out.longs(places.count());
        for (int i = 0; i < places.count(); i++) {
            ranks[i] = places.peerStarts[i] - places.partitionStarts[i] + 1L;
        }
        return new LongVector(ranks, null);
    }

    private Vector denseRanks(Places places) {
        long[] ranks = out.longs(places.count());
        for (int i = 0, position = places.first(); i < places.count(); i++, position++) {
            denseRank =
                    position == places.partitionStarts[i] ? 1 : denseRank + (position == places.peerStarts[i] ? 1 : 0);
            ranks[i] = denseRank;
        }
        return new LongVector(ranks, null);
    }

    /** The share of its partition, less {@code leftOut} rows, that lies before each edge. */
    private Vector shares(Places places, int[] edges, int leftOut) {
        double[] shares = out.doubles(places.count());
        for (int i = 0; i < places.count(); i++) {
            int start = places.partitionStarts[i];
            shares[i] = (double) (edges[i] - start) / Math.max(1, places.partitionEnds[i] - start - leftOut);
        }
        return new DoubleVector(shares, null);
    }
}
