package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Addition, subtraction and multiplication of integers and decimals. A batch first runs through a loop that the JIT
 * vectorizes, which also bounds the size of the operands. Only if that bound allows an overflow is it done again, row
 * by row and in 128 bits.
 */
public final class ExactArithmetic implements Kernel {
    private interface Loop {
        /** Computes with wraparound, and returns how many bits besides the sign the true results need at most. */
        int run(long[] left, long[] right, long[] result, int count);
    }

    private final Loop loop;
    private final Kernel checked;
    private final int safeBits;

    private ExactArithmetic(Call call, Loop loop, Kernel checked) {
        this.loop = loop;
        this.checked = checked;
        boolean boundedByTypes =
                call.type() instanceof DecimalType && !call.traits().canFail();
        safeBits = boundedByTypes || Limits.largest(call.type()) == Long.MAX_VALUE
                ? Long.SIZE - 1
                : bits(Limits.largest(call.type()) + 1) - 1;
    }

    public static Kernel sum(Call call, boolean subtract) {
        int leftScale = scale(call, 0);
        int rightScale = scale(call, 1);
        int common = Math.max(leftScale, rightScale);
        int change = Limits.scale(call.type()) - common;
        Kernel checked = Kernel.rows(call, row -> {
            Int128 left = row.unscaled(0);
            Int128 right = row.unscaled(1);
            if (left.rescale(common - leftScale)
                    && right.rescale(common - rightScale)
                    && left.add(subtract ? right.negate() : right)
                    && left.rescale(change)) {
                row.set(left);
            } else {
                row.set(row.decimal(0).add(subtract ? row.decimal(1).negate() : row.decimal(1)));
            }
        });
        return leftScale == rightScale && change == 0
                ? new ExactArithmetic(call, subtract ? ExactArithmetic::subtract : ExactArithmetic::add, checked)
                : checked;
    }

    public static Kernel product(Call call) {
        int change = Limits.scale(call.type()) - scale(call, 0) - scale(call, 1);
        Kernel checked = Kernel.rows(call, row -> {
            Int128 left = row.unscaled(0);
            Int128 right = row.unscaled(1);
            Int128 larger = right.fitsLong() ? left : right;
            Int128 smaller = right.fitsLong() ? right : left;
            if (smaller.fitsLong() && larger.multiply(smaller.low()) && larger.rescale(change)) {
                row.set(larger);
            } else {
                row.set(row.decimal(0).multiply(row.decimal(1)));
            }
        });
        return change == 0 ? new ExactArithmetic(call, ExactArithmetic::multiply, checked) : checked;
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        if (arguments[0] instanceof LongVector left && arguments[1] instanceof LongVector right) {
            long[] result = out.longs(count);
            if (loop.run(left.values(), right.values(), result, count) <= safeBits) {
                return new LongVector(result, nulls);
            }
        }
        return checked.apply(arguments, nulls, count, out);
    }

    private static int add(long[] left, long[] right, long[] result, int count) {
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            long a = left[i];
            long b = right[i];
            result[i] = a + b;
            magnitudes |= edges(a) | edges(b);
        }
        return bits(magnitudes);
    }

    private static int subtract(long[] left, long[] right, long[] result, int count) {
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            long a = left[i];
            long b = right[i];
            result[i] = a - b;
            magnitudes |= edges(a) | edges(b);
        }
        return bits(magnitudes);
    }

    private static int multiply(long[] left, long[] right, long[] result, int count) {
        long lefts = 0;
        long rights = 0;
        for (int i = 0; i < count; i++) {
            long a = left[i];
            long b = right[i];
            result[i] = a * b;
            lefts |= edges(a);
            rights |= edges(b);
        }
        return bits(lefts) + bits(rights) - 1;
    }

    /** The bits that differ from the one below. The highest marks the width of the value, its sign included. */
    private static long edges(long value) {
        return value ^ (value << 1);
    }

    private static int bits(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    private static int scale(Call call, int argument) {
        return Limits.scale(call.arguments().get(argument).type());
    }
}
