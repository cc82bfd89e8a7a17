package dev.troupe.storage.scan;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import org.jspecify.annotations.Nullable;

/** A batch of one column. It puts NULLs back among the values, for all types alike, and decodes few values if few are wanted. */
public final class LoadedRows {
    /** Picking values one by one pays when at most one in this many is wanted. */
    private static final int SPARSE = 4;

    private final DataType type;
    private final DenseValues values;
    private final Scratch spread = new Scratch();
    private final Scratch ranks = new Scratch();
    private final Scratch pickedRanks = new Scratch();
    private int rowCount;
    private int valueCount;
    private byte[] present = {};
    /** How many rows have been picked from the batch. */
    private int picked;

    private boolean ranked;
    private @Nullable Vector whole;

    public LoadedRows(DataType type, DenseValues values) {
        this.type = type;
        this.values = values;
    }

    /** Starts on another batch. Unless all its rows have a value, {@code flags} is 1 for each that has and 0 for the others. */
    public void reset(int rows, int withValue, byte[] flags) {
        rowCount = rows;
        valueCount = withValue;
        present = flags;
        picked = 0;
        ranked = false;
        whole = null;
    }

    public Vector all() {
        if (whole == null) {
            if (valueCount == 0) {
                whole = Vectors.constant(type, null, rowCount);
            } else if (valueCount == rowCount) {
                whole = values.all(valueCount);
            } else {
                whole = withNulls(
                        Vectors.gather(values.all(valueCount), ranks(), rowCount, spread),
                        Vectors.identity(rowCount),
                        rowCount,
                        spread);
            }
        }
        return whole;
    }

    /** The listed rows, in any order. */
    public Vector gather(int[] rows, int count, Scratch out) {
        picked += count;
        Vector few = whole == null && valueCount > 0 && picked <= rowCount / SPARSE && neverDescend(rows, count)
                ? pick(rows, count, out)
                : null;
        return few != null ? few : Vectors.gather(all(), rows, count, out);
    }

    private @Nullable Vector pick(int[] rows, int count, Scratch out) {
        if (valueCount == rowCount) {
            return values.pick(rows, count, out);
        }
        Vector few = values.pick(Vectors.gather(ranks(), rows, count, pickedRanks.ids(count)), count, out);
        return few == null ? null : withNulls(few, rows, count, out);
    }

    /** For each row, its place among the batch's values. A NULL row borrows the value of a neighbour. */
    private int[] ranks() {
        int[] places = ranks.ids(rowCount);
        if (!ranked) {
            for (int i = 0, seen = 0; i < rowCount; i++) {
                seen += present[i];
                places[i] = Math.max(0, seen - 1);
            }
            ranked = true;
        }
        return places;
    }

    private Vector withNulls(Vector spreadOut, int[] rows, int count, Scratch out) {
        boolean[] nulls = out.nulls(count);
        for (int i = 0; i < count; i++) {
            nulls[i] = present[rows[i]] == 0;
        }
        return spreadOut.withNulls(nulls);
    }

    private static boolean neverDescend(int[] rows, int count) {
        int signs = 0;
        for (int i = 1; i < count; i++) {
            signs |= rows[i] - rows[i - 1];
        }
        return signs >= 0;
    }
}
