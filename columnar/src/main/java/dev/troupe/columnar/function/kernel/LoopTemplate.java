package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.vector.BytesVector;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The code that {@link Loops} copies. A hidden class cannot be named, so this one has no lambdas or nested classes. */
final class LoopTemplate extends Loops {
    @Override
    void map(LongUnaryOperator function, long[] values, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = function.applyAsLong(values[i]);
        }
    }

    @Override
    void map(DoubleUnaryOperator function, double[] values, double[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = function.applyAsDouble(values[i]);
        }
    }

    @Override
    void combine(DoubleBinaryOperator function, double[] left, double[] right, double[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = function.applyAsDouble(left[i], right[i]);
        }
    }

    @Override
    void test(TextTest test, BytesVector texts, long[] result, int count) {
        byte[] data = texts.data();
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        for (int i = 0; i < count; i++) {
            result[i] = test.test(data, starts[i], ends[i]) ? 1 : 0;
        }
    }

    @Override
    void each(RowFunction function, Cursor cursor, boolean @Nullable [] skipped, int from, int count) {
        for (int i = from; i < count; i++) {
            if (skipped == null || !skipped[i]) {
                cursor.row = i;
                function.apply(cursor);
            }
        }
    }
}
