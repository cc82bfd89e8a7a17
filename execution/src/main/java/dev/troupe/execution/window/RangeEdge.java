package dev.troupe.execution.window;

import dev.troupe.columnar.vector.Cells;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.optimizer.plan.SortKey;

/**
 * An edge of a RANGE frame with an offset. It gallops from where it found the edge of the row before. That is seldom
 * more than a step, but may be backwards: adding a month does not keep the order of timestamps.
 */
final class RangeEdge implements Frames.Edge {
    private final int[] order;
    private final SortKey direction;
    private final Vector keys;
    private final Vector limits;
    private final boolean isEnd;
    private int last;

    RangeEdge(int[] order, SortKey direction, Vector keys, Vector limits, boolean isEnd) {
        this.order = order;
        this.direction = direction;
        this.keys = keys;
        this.limits = limits;
        this.isEnd = isEnd;
    }

    @Override
    public int[] find(Places places, int[] out) {
        int[] peers = isEnd ? places.peerEnds : places.peerStarts;
        for (int i = 0; i < places.count(); i++) {
            int row = order[places.first() + i];
            last = keys.isNull(row) ? peers[i] : search(row, places.partitionStarts[i], places.partitionEnds[i]);
            out[i] = last;
        }
        return out;
    }

    /** The first position from {@code from} up to {@code to} that is not before the edge of {@code row}. */
    private int search(int row, int from, int to) {
        int low = Math.clamp(last, from, to);
        int high = low;
        for (int step = 1; high < to && isBefore(high, row); step *= 2) {
            low = high + 1;
            high = Math.min(to, high + step);
        }
        for (int step = 1; low > from && !isBefore(low - 1, row); step *= 2) {
            high = low - 1;
            low = Math.max(from, low - step);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBefore(middle, row)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBefore(int position, int row) {
        int other = order[position];
        if (keys.isNull(other)) {
            return direction.nullsFirst();
        }
        int comparison = compare(other, row);
        return comparison == 0 ? isEnd : (comparison < 0) == direction.ascending();
    }

    private int compare(int key, int limit) {
        if (keys instanceof DoubleVector doubles) {
            // Adding zero takes the sign off a zero.
            return Double.compare(doubles.values()[key] + 0.0, ((DoubleVector) limits).values()[limit] + 0.0);
        }
        int high = Long.compare(Cells.high(keys, key), Cells.high(limits, limit));
        return high != 0 ? high : Long.compareUnsigned(Cells.low(keys, key), Cells.low(limits, limit));
    }
}
