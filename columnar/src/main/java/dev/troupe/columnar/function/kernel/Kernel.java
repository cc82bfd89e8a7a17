package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Computes one operation over a batch. It may keep state between batches, so it belongs to one thread. */
public interface Kernel {
    /** The kernel that changes nothing. */
    Kernel IDENTITY = (arguments, _, _, _) -> arguments[0];

    /**
     * The result, which lives in {@code out} or shares the arguments' arrays.
     *
     * @param nulls the rows whose result is NULL already, since an argument of a strict operation is; the kernel must
     *     not fail for them, and flags them in its result
     */
    Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out);

    /** A loop over whole vectors for the usual values of an operation. */
    interface Shortcut {
        /** As {@link Kernel#apply}, or null if the batch has other values. */
        @Nullable
        Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out);
    }

    /** This kernel, for the batches that a shortcut gives up on. */
    default Kernel unless(Shortcut shortcut) {
        return (arguments, nulls, count, out) -> {
            Vector result = shortcut.apply(arguments, nulls, count, out);
            return result != null ? result : apply(arguments, nulls, count, out);
        };
    }

    /** The general kernel, for any arguments and result. Its errors name the values and the place of {@code site}. */
    static Kernel rows(Expression site, RowFunction function) {
        return new RowKernel(site, function);
    }

    /** For a function that accepts every long, since it also sees the payload of NULL rows. */
    static Kernel longs(LongUnaryOperator function) {
        return (arguments, nulls, count, out) -> {
            long[] result = out.longs(count);
            Loops.of(function, count).map(function, ((LongVector) arguments[0]).values(), result, count);
            return new LongVector(result, nulls);
        };
    }

    static Kernel doubles(DoubleUnaryOperator function) {
        return (arguments, nulls, count, out) -> {
            double[] result = out.doubles(count);
            Loops.of(function, count).map(function, ((DoubleVector) arguments[0]).values(), result, count);
            return new DoubleVector(result, nulls);
        };
    }

    static Kernel doublePairs(DoubleBinaryOperator function) {
        return (arguments, nulls, count, out) -> {
            double[] left = ((DoubleVector) arguments[0]).values();
            double[] right = ((DoubleVector) arguments[1]).values();
            double[] result = out.doubles(count);
            Loops.of(function, count).combine(function, left, right, result, count);
            return new DoubleVector(result, nulls);
        };
    }

    /** Tests the first argument, a string. */
    static Kernel texts(TextTest test) {
        return (arguments, nulls, count, out) -> {
            long[] result = out.longs(count);
            Loops.of(test, count).test(test, Vectors.flat(arguments[0], count, out), result, count);
            return new LongVector(result, nulls);
        };
    }
}
