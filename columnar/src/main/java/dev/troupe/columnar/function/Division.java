package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The kernels of the operators that divide. */
final class Division {
    private Division() {}

    /** An exact quotient is rounded half up to the scale of the call's type, whatever that is. */
    static Kernel quotient(Call call) {
        DataType divisor = call.arguments().get(1).type();
        if (divisor.isFloatingPoint()) {
            boolean interval = call.type() instanceof IntervalType;
            if (!call.traits().canFail() && !call.isLenient()) {
                return Kernel.doublePairs((a, b) -> a / b);
            }
            Kernel general = Kernel.rows(call, row -> {
                if (row.real(1) == 0) {
                    divideByZero(row);
                } else if (interval) {
                    TemporalArithmetic.setRounded(row, (double) row.integer(0) / row.real(1));
                } else {
                    row.setReal(row.real(0) / row.real(1));
                }
            });
            return interval ? general : general.unless(Division::realQuotients);
        }
        return exact(call, RoundingMode.HALF_UP);
    }

    static Kernel wholeQuotient(Call call) {
        Kernel general = exact(call, RoundingMode.DOWN);
        return call.arguments().getFirst().type() == Primitive.BIGINT
                ? general.unless(Division::wholeQuotients)
                : general;
    }

    static Kernel remainder(Call call, boolean positive) {
        if (call.type().isFloatingPoint()) {
            boolean single = call.type() == Primitive.FLOAT;
            return Kernel.rows(call, row -> {
                double divisor = row.real(1);
                double remainder = row.real(0) % divisor;
                if (divisor == 0) {
                    divideByZero(row);
                } else if (positive && remainder < 0) {
                    row.setReal((single ? (float) (remainder + divisor) : remainder + divisor) % divisor);
                } else {
                    row.setReal(remainder);
                }
            });
        }
        boolean sameScale = scale(call, 0) == scale(call, 1);
        Kernel general = Kernel.rows(call, row -> {
            Int128 dividend = row.unscaled(0);
            Int128 divisor = row.unscaled(1);
            if (divisor.signum() == 0) {
                divideByZero(row);
            } else if (sameScale && dividend.fitsLong() && divisor.fitsLong()) {
                long remainder = dividend.low() % divisor.low();
                row.set(positive && remainder < 0 && divisor.low() > 0 ? remainder + divisor.low() : remainder);
            } else {
                BigDecimal remainder = row.decimal(0).remainder(row.decimal(1));
                boolean wraps = positive && remainder.signum() < 0 && divisor.signum() > 0;
                row.set(wraps ? remainder.add(row.decimal(1)) : remainder);
            }
        });
        return call.type().isIntegral()
                ? general.unless((arguments, nulls, count, out) -> remainders(positive, arguments, nulls, count, out))
                : general;
    }

    /** Gives up if a divisor is zero. */
    private static @Nullable Vector realQuotients(
            Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        double[] dividends = ((DoubleVector) arguments[0]).values();
        double[] divisors = ((DoubleVector) arguments[1]).values();
        for (int i = 0; i < count; i++) {
            if (divisors[i] == 0 && (nulls == null || !nulls[i])) {
                return null;
            }
        }
        double[] result = out.doubles(count);
        for (int i = 0; i < count; i++) {
            result[i] = dividends[i] / divisors[i];
        }
        return new DoubleVector(result, nulls);
    }

    /** Gives up unless all divisors are positive. */
    private static @Nullable Vector wholeQuotients(
            Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        long[] dividends = ((LongVector) arguments[0]).values();
        long[] divisors = ((LongVector) arguments[1]).values();
        long[] result = out.longs(count);
        for (int i = 0; i < count; i++) {
            if (divisors[i] > 0) {
                result[i] = dividends[i] / divisors[i];
            } else if (nulls == null || !nulls[i]) {
                return null;
            }
        }
        return new LongVector(result, nulls);
    }

    private static @Nullable Vector remainders(
            boolean positive, Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        if (!(wholeQuotients(arguments, nulls, count, out) instanceof LongVector quotients)) {
            return null;
        }
        long[] dividends = ((LongVector) arguments[0]).values();
        long[] divisors = ((LongVector) arguments[1]).values();
        long[] result = quotients.values();
        long wraps = positive ? -1 : 0;
        for (int i = 0; i < count; i++) {
            long remainder = dividends[i] - result[i] * divisors[i];
            result[i] = remainder + ((remainder >> 63) & wraps & divisors[i]);
        }
        return quotients;
    }

    private static Kernel exact(Call call, RoundingMode mode) {
        int scale = Limits.scale(call.type());
        int exponent = scale - scale(call, 0) + scale(call, 1);
        return Kernel.rows(call, row -> {
            Int128 dividend = row.unscaled(0);
            Int128 divisor = row.unscaled(1);
            if (divisor.signum() < 0) {
                dividend.negate();
                divisor.negate();
            }
            if (divisor.signum() == 0) {
                divideByZero(row);
            } else if ((exponent >= 0 ? dividend.rescale(exponent) : divisor.rescale(-exponent))
                    && divisor.fitsLong()) {
                dividend.divide(divisor.low(), mode);
                row.set(dividend);
            } else {
                row.set(row.decimal(0).divide(row.decimal(1), scale, mode));
            }
        });
    }

    private static void divideByZero(Cursor row) {
        row.reject(ErrorCode.DIVIDE_BY_ZERO, "divides by zero");
    }

    private static int scale(Call call, int argument) {
        return Limits.scale(call.arguments().get(argument).type());
    }
}
