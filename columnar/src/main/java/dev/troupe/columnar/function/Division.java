package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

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
            return Kernel.rows(call, row -> {
                if (row.real(1) == 0) {
                    divideByZero(row);
                } else if (interval) {
                    TemporalArithmetic.setRounded(row, (double) row.integer(0) / row.real(1));
                } else {
                    row.setReal(row.real(0) / row.real(1));
                }
            });
        }
        return exact(call, RoundingMode.HALF_UP);
    }

    static Kernel wholeQuotient(Call call) {
        return exact(call, RoundingMode.DOWN);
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
        return Kernel.rows(call, row -> {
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
