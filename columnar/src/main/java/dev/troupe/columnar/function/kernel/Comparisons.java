package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Comparison.Operator;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Kernels that compare. Every lane is first reduced to longs that are in the same order, and those are compared by
 * arithmetic alone, which the JIT vectorizes and no branch predictor can get wrong.
 */
public final class Comparisons implements Kernel {
    private final Operator operator;
    private final Scratch leftKeys = new Scratch();
    private final Scratch rightKeys = new Scratch();

    private Comparisons(Operator operator) {
        this.operator = operator;
    }

    public static Kernel of(Comparison comparison) {
        Operator operator = comparison.operator();
        if (comparison.right() instanceof Literal(Bytes constant, DataType _)) {
            Needle needle = new Needle(constant.array());
            if (operator == Operator.EQUAL) {
                return Kernel.texts(needle::isAll);
            }
            if (operator == Operator.NOT_EQUAL) {
                return Kernel.texts((data, start, end) -> !needle.isAll(data, start, end));
            }
        }
        return new Comparisons(operator);
    }

    /** Tests whether a long lies from {@code low} to {@code high}, both included. */
    public static Kernel between(long low, long high) {
        long span = high - low;
        return low > high ? Kernel.longs(_ -> 0) : Kernel.longs(value -> belowUnsigned(span, value - low) ^ 1);
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        long[] left;
        long[] right;
        if (arguments[0] instanceof LongVector first && arguments[1] instanceof LongVector second) {
            left = first.values();
            right = second.values();
        } else if (arguments[0] instanceof DoubleVector first && arguments[1] instanceof DoubleVector second) {
            left = keys(first.values(), count, leftKeys);
            right = keys(second.values(), count, rightKeys);
        } else {
            left = signs(arguments[0], arguments[1], count);
            // Never written, so all zeros.
            right = rightKeys.longs(count);
        }
        long[] result = out.longs(count);
        switch (operator) {
            case EQUAL, NOT_DISTINCT -> differ(left, right, 1, result, count);
            case NOT_EQUAL -> differ(left, right, 0, result, count);
            case LESS -> less(left, right, 0, result, count);
            case GREATER_OR_EQUAL -> less(left, right, 1, result, count);
            case GREATER -> less(right, left, 0, result, count);
            case LESS_OR_EQUAL -> less(right, left, 1, result, count);
        }
        if (operator == Operator.NOT_DISTINCT) {
            matchNulls(arguments[0], arguments[1], result, count);
        }
        return new LongVector(result, nulls);
    }

    /** Longs in the SQL order of the doubles: -0.0 is 0.0, and there is one NaN, above all else. */
    static long[] keys(double[] values, int count, Scratch out) {
        long[] keys = out.longs(count);
        for (int i = 0; i < count; i++) {
            keys[i] = key(values[i]);
        }
        return keys;
    }

    static long key(double value) {
        long bits = Hashing.bits(value);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private long[] signs(Vector left, Vector right, int count) {
        long[] signs = leftKeys.longs(count);
        if (left instanceof LongVector || left instanceof WideVector) {
            WideVector a = Vectors.wide(left, count, leftKeys);
            WideVector b = Vectors.wide(right, count, rightKeys);
            for (int i = 0; i < count; i++) {
                int order = Long.compare(a.highs()[i], b.highs()[i]);
                signs[i] = order != 0 ? order : Long.compareUnsigned(a.lows()[i], b.lows()[i]);
            }
        } else if (left instanceof ArrayVector || left instanceof StructVector) {
            for (int i = 0; i < count; i++) {
                signs[i] = CellOrder.compare(left, i, right, i);
            }
        } else {
            BytesVector a = Vectors.flat(left, count, leftKeys);
            BytesVector b = Vectors.flat(right, count, rightKeys);
            for (int i = 0; i < count; i++) {
                signs[i] = Arrays.compareUnsigned(
                        a.data(), a.starts()[i], a.ends()[i], b.data(), b.starts()[i], b.ends()[i]);
            }
        }
        return signs;
    }

    private static void differ(long[] left, long[] right, long inverted, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            long bits = left[i] ^ right[i];
            result[i] = ((bits | -bits) >>> 63) ^ inverted;
        }
    }

    private static void less(long[] first, long[] second, long inverted, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            long a = first[i];
            long b = second[i];
            long difference = a - b;
            // The sign of the difference, corrected where the subtraction overflowed.
            result[i] = ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63) ^ inverted;
        }
    }

    /** The borrow out of {@code a - b}. */
    private static long belowUnsigned(long a, long b) {
        return ((~a & b) | ((~a | b) & (a - b))) >>> 63;
    }

    private static void matchNulls(Vector left, Vector right, long[] result, int count) {
        boolean[] leftNulls = left.nulls();
        boolean[] rightNulls = right.nulls();
        for (int i = 0; i < count; i++) {
            boolean leftNull = leftNulls != null && leftNulls[i];
            boolean rightNull = rightNulls != null && rightNulls[i];
            if (leftNull || rightNull) {
                result[i] = leftNull == rightNull ? 1 : 0;
            }
        }
    }
}
