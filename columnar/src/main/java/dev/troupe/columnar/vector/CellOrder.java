package dev.troupe.columnar.vector;

import java.util.Arrays;

/**
 * Orders single values where they lie, whatever their form: NULL first, NaN last, -0.0 as 0.0, arrays and structs part
 * by part. It is what nested values are compared with; flat columns have loops of their own.
 */
public final class CellOrder {
    private CellOrder() {}

    /** Compares row {@code i} of one vector with row {@code j} of another of the same type. */
    public static int compare(Vector left, int i, Vector right, int j) {
        boolean leftNull = left.isNull(i);
        boolean rightNull = right.isNull(j);
        if (leftNull || rightNull) {
            return Boolean.compare(rightNull, leftNull);
        }
        return switch (left) {
            case LongVector a when right instanceof LongVector b -> Long.compare(a.values()[i], b.values()[j]);
            case LongVector _, WideVector _ -> {
                int order = Long.compare(Cells.high(left, i), Cells.high(right, j));
                yield order != 0 ? order : Long.compareUnsigned(Cells.low(left, i), Cells.low(right, j));
            }
            case DoubleVector a -> Double.compare(a.values()[i] + 0.0, ((DoubleVector) right).values()[j] + 0.0);
            case BytesVector _, DictionaryVector _ ->
                strings(Cells.entries(left), Cells.entry(left, i), Cells.entries(right), Cells.entry(right, j));
            case ArrayVector a -> arrays(a, i, (ArrayVector) right, j);
            case StructVector a -> structs(a, i, (StructVector) right, j);
        };
    }

    private static int strings(BytesVector a, int i, BytesVector b, int j) {
        return Arrays.compareUnsigned(a.data(), a.starts()[i], a.ends()[i], b.data(), b.starts()[j], b.ends()[j]);
    }

    private static int arrays(ArrayVector a, int i, ArrayVector b, int j) {
        int shared = Math.min(a.length(i), b.length(j));
        int order = 0;
        for (int k = 0; order == 0 && k < shared; k++) {
            order = compare(a.elements(), a.starts()[i] + k, b.elements(), b.starts()[j] + k);
        }
        return order != 0 ? order : Integer.compare(a.length(i), b.length(j));
    }

    private static int structs(StructVector a, int i, StructVector b, int j) {
        int order = 0;
        for (int k = 0; order == 0 && k < a.fields().size(); k++) {
            order = compare(a.field(k), i, b.field(k), j);
        }
        return order;
    }
}
