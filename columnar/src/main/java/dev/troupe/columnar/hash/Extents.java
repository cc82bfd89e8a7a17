package dev.troupe.columnar.hash;

import dev.troupe.columnar.hash.Packing.Axis;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of each key column, and the {@link Packing}s that cover them with room to grow. */
final class Extents {
    private final long[] least;
    private final long[] greatest;

    /** How many of the table's keys have been looked at. */
    private int included;

    private @Nullable Packing lastSnug;

    Extents(int columns) {
        least = new long[columns];
        greatest = new long[columns];
        Arrays.fill(least, Long.MAX_VALUE);
        Arrays.fill(greatest, Long.MIN_VALUE);
    }

    /** Takes in a table's keys and a batch. Returns whether all are integers that can be packed. */
    boolean tryInclude(Batch known, List<Vector> columns, int count) {
        for (int i = 0; i < least.length; i++) {
            if (!(known.column(i) instanceof LongVector before && columns.get(i) instanceof LongVector now)) {
                return false;
            }
            include(i, before, included, known.size());
            include(i, now, 0, count);
            if (least[i] < -Packing.LARGEST || greatest[i] > Packing.LARGEST) {
                return false;
            }
        }
        included = known.size();
        return true;
    }

    boolean lieWithin(Packing packing) {
        return IntStream.range(0, least.length)
                .allMatch(i -> least[i] >= packing.axes().get(i).first()
                        && greatest[i] <= packing.axes().get(i).last());
    }

    /** A packing of at most {@code mostCodes}, or null. An axis that was outgrown since the last one doubles on that side. */
    @Nullable
    Packing snug(long mostCodes) {
        Packing last = lastSnug;
        Packing next = packing(i -> last == null ? tight(i) : grown(last.axes().get(i), tight(i)));
        if (next.size() > mostCodes) {
            return null;
        }
        lastSnug = next;
        return next;
    }

    /** A packing that shares out all the room that a code has, or null if that is too little to last. */
    @Nullable
    Packing roomy() {
        double stretch = Math.pow(Packing.LARGEST / packing(this::tight).size(), 1.0 / least.length);
        if (stretch < 2) {
            return null;
        }
        return packing(i -> {
            Axis tight = tight(i);
            long room = (long) ((tight.span() + 1) * (stretch - 1) / 2);
            return new Axis(tight.first() - room, tight.span() + 2 * room);
        });
    }

    private Packing packing(IntFunction<Axis> axis) {
        return new Packing(IntStream.range(0, least.length).mapToObj(axis).toList());
    }

    /** A column that has had only NULL gets an axis without integers. */
    private Axis tight(int column) {
        return least[column] > greatest[column]
                ? new Axis(0, 0)
                : new Axis(least[column], greatest[column] - least[column] + 1);
    }

    private static Axis grown(Axis axis, Axis needed) {
        if (axis.span() == 0 || needed.span() > Integer.MAX_VALUE) {
            return needed;
        }
        long first = needed.first() - needed.span();
        long last = needed.last() + needed.span();
        first = needed.first() < axis.first() ? first : Math.max(first, axis.first());
        last = needed.last() > axis.last() ? last : Math.min(last, axis.last());
        return new Axis(first, last - first + 1);
    }

    private void include(int column, LongVector vector, int from, int to) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        long min = least[column];
        long max = greatest[column];
        for (int i = from; i < to; i++) {
            if (nulls == null || !nulls[i]) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
        }
        least[column] = min;
        greatest[column] = max;
    }
}
