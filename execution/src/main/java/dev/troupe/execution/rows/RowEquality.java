package dev.troupe.execution.rows;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.WideVector;
import java.util.Arrays;

/** Compares rows as grouping does: NULL equals NULL, NaN equals NaN, and -0.0 equals 0.0. */
public final class RowEquality {
    private RowEquality() {}

    /** Whether two rows agree in all columns, which are of the same types on both sides but perhaps not in the same form. */
    public static boolean equal(Vector[] left, int leftRow, Vector[] right, int rightRow) {
        for (int i = 0; i < left.length; i++) {
            if (!equal(left[i], leftRow, right[i], rightRow)) {
                return false;
            }
        }
        return true;
    }

    private static boolean equal(Vector left, int leftRow, Vector right, int rightRow) {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        if (leftNull || rightNull) {
            return leftNull == rightNull;
        }
        if (left instanceof LongVector || left instanceof WideVector) {
            return Cells.low(left, leftRow) == Cells.low(right, rightRow)
                    && Cells.high(left, leftRow) == Cells.high(right, rightRow);
        }
        if (left instanceof DoubleVector doubles) {
            return Hashing.bits(doubles.values()[leftRow]) == Hashing.bits(((DoubleVector) right).values()[rightRow]);
        }
        BytesVector first = Cells.entries(left);
        BytesVector second = Cells.entries(right);
        int i = Cells.entry(left, leftRow);
        int j = Cells.entry(right, rightRow);
        return Arrays.equals(
                first.data(), first.starts()[i], first.ends()[i], second.data(), second.starts()[j], second.ends()[j]);
    }
}
