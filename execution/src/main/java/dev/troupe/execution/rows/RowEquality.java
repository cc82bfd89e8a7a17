package dev.troupe.execution.rows;

import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;

/** Compares rows as grouping does: NULL equals NULL, NaN equals NaN, and -0.0 equals 0.0. */
public final class RowEquality {
    private RowEquality() {}

    /** Whether two rows agree in all columns, which are of the same types on both sides but perhaps not in the same form. */
    public static boolean equal(Vector[] left, int leftRow, Vector[] right, int rightRow) {
        for (int i = 0; i < left.length; i++) {
            if (CellOrder.compare(left[i], leftRow, right[i], rightRow) != 0) {
                return false;
            }
        }
        return true;
    }
}
