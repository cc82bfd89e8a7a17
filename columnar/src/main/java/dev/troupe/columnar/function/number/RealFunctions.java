package dev.troupe.columnar.function.number;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.INT;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.types.DataType;
import dev.troupe.types.IntervalType;
import java.util.List;

/** Trigonometry and other functions of real numbers, each computed as Spark computes it so that all digits agree. */
public final class RealFunctions {
    private static final double LOG_2 = StrictMath.log(2);
    /** Beside the square of this, 1 is lost in rounding. */
    private static final double LARGE = 0x1p28;

    private static final int LARGEST_FACTORIAL = 20;

    private RealFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("sin(x)", "The sine of x radians.").doubles(Math::sin),
                function("cos(x)", "The cosine of x radians.").doubles(Math::cos),
                function("tan(x)", "The tangent of x radians.").doubles(Math::tan),
                function("cot(x)", "The cotangent of x radians.").doubles(x -> 1 / Math.tan(x)),
                function("sec(x)", "The secant of x radians.").doubles(x -> 1 / Math.cos(x)),
                function("csc(x)", "The cosecant of x radians.").doubles(x -> 1 / Math.sin(x)),
                function("asin(x)", "The arc sine, in radians.").doubles(Math::asin),
                function("acos(x)", "The arc cosine, in radians.").doubles(Math::acos),
                function("atan(x)", "The arc tangent, in radians.").doubles(Math::atan),
                function("atan2(y, x)", "The angle of the point (x, y), in radians.")
                        .takes(DOUBLE)
                        .returns(DOUBLE)
                        .kernel(_ -> Kernel.doublePairs((y, x) -> Math.atan2(y + 0.0, x + 0.0))),
                function("sinh(x)", "The hyperbolic sine.").doubles(Math::sinh),
                function("cosh(x)", "The hyperbolic cosine.").doubles(Math::cosh),
                function("tanh(x)", "The hyperbolic tangent.").doubles(Math::tanh),
                function("asinh(x)", "The inverse hyperbolic sine.").doubles(RealFunctions::asinh),
                function("acosh(x)", "The inverse hyperbolic cosine.").doubles(RealFunctions::acosh),
                function("atanh(x)", "The inverse hyperbolic tangent.")
                        .doubles(x -> 0.5 * (StrictMath.log1p(x) - StrictMath.log1p(-x))),
                function("degrees(x)", "Radians as degrees.").doubles(Math::toDegrees),
                function("radians(x)", "Degrees as radians.").doubles(Math::toRadians),
                function("cbrt(x)", "The cube root.").doubles(Math::cbrt),
                function("expm1(x)", "The number e to the power of x, less 1.").doubles(StrictMath::expm1),
                function("rint(x)", "The nearest whole DOUBLE, halves to even.").doubles(Math::rint),
                function("hypot(x, y)", "The distance of the point (x, y) from the origin.")
                        .takes(DOUBLE)
                        .returns(DOUBLE)
                        .kernel(_ -> Kernel.doublePairs(Math::hypot)),
                logarithm(
                                "log([base, ]x)",
                                "The logarithm, natural unless a base is given; NULL unless both are positive.")
                        .rows(RealFunctions::log),
                logarithm("log2(x)", "The logarithm to base 2, or NULL unless x is positive.")
                        .rows(row -> setUnless(row.real(0) <= 0, row, StrictMath.log(row.real(0)) / LOG_2)),
                logarithm("log1p(x)", "The natural logarithm of 1 + x, or NULL unless that is positive.")
                        .rows(row -> setUnless(row.real(0) <= -1, row, StrictMath.log1p(row.real(0)))),
                function("e()", "The base of the natural logarithm.").binds(_ -> new Literal(Math.E, DOUBLE)),
                function("pi()", "The ratio of a circle's circumference to its diameter.")
                        .binds(_ -> new Literal(Math.PI, DOUBLE)),
                function("factorial(n)", "The product of 1 to n, or NULL unless n is from 0 to 20.")
                        .takes(INT)
                        .returns(BIGINT)
                        .makesNulls()
                        .rows(RealFunctions::factorial),
                function(
                                "width_bucket(x, low, high, buckets)",
                                "Which of so many equal buckets x falls in, from 1; 0 or buckets + 1 outside them.")
                        .makesNulls()
                        .binds(RealFunctions::bindBucket)
                        .rowsFor(RealFunctions::bucket));
    }

    private static Definition logarithm(String usage, String description) {
        return function(usage, description).takes(DOUBLE).returns(DOUBLE).makesNulls();
    }

    private static void setUnless(boolean undefined, Cursor row, double value) {
        if (undefined) {
            row.setNull();
        } else {
            row.setReal(value);
        }
    }

    private static void log(Cursor row) {
        double x = row.real(row.arguments() - 1);
        setUnless(
                x <= 0 || row.real(0) <= 0,
                row,
                row.arguments() == 1 ? StrictMath.log(x) : StrictMath.log(x) / StrictMath.log(row.real(0)));
    }

    private static double asinh(double x) {
        double size = Math.abs(x);
        double root = Math.sqrt(size * size + 1);
        return Math.copySign(
                size > LARGE
                        ? StrictMath.log(size) + LOG_2
                        : size > 2
                                ? StrictMath.log(2 * size + 1 / (root + size))
                                : StrictMath.log1p(size + size * size / (1 + root)),
                x);
    }

    private static double acosh(double x) {
        if (x > 2) {
            return x >= LARGE ? StrictMath.log(x) + LOG_2 : StrictMath.log(2 * x - 1 / (x + Math.sqrt(x * x - 1)));
        }
        double above = x - 1;
        return above < 0 ? Double.NaN : StrictMath.log1p(above + Math.sqrt(2 * above + above * above));
    }

    private static void factorial(Cursor row) {
        if (row.integer(0) < 0 || row.integer(0) > LARGEST_FACTORIAL) {
            row.setNull();
            return;
        }
        long product = 1;
        for (int factor = 2; factor <= row.integer(0); factor++) {
            product *= factor;
        }
        row.set(product);
    }

    private static Expression bindBucket(Arguments arguments) {
        DataType type = arguments.type(0) instanceof IntervalType interval
                ? (interval.isYearMonth() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND)
                : DOUBLE;
        return arguments.call(BIGINT, arguments.as(List.of(type, type, type, BIGINT)));
    }

    private static RowFunction bucket(Call call) {
        return call.arguments().getFirst().type() == DOUBLE
                ? row -> bucket(row, row.real(0), row.real(1), row.real(2))
                : row -> bucket(row, (double) row.integer(0), (double) row.integer(1), (double) row.integer(2));
    }

    private static void bucket(Cursor row, double x, double from, double to) {
        long buckets = row.integer(3);
        if (buckets <= 0
                || buckets == Long.MAX_VALUE
                || Double.isNaN(x)
                || from == to
                || !Double.isFinite(from)
                || !Double.isFinite(to)) {
            row.setNull();
        } else if (from < to ? x < from : x > from) {
            row.set(0);
        } else if (from < to ? x >= to : x <= to) {
            row.set(buckets + 1);
        } else {
            row.set((long) ((double) buckets * (x - from) / (to - from)) + 1);
        }
    }
}
