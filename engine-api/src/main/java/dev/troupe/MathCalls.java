package dev.troupe;

/** The part of {@link functions} for mathematics. The parts extend one another, so that one import brings in all. */
abstract class MathCalls extends GeneralCalls {
    /** The number or interval without its sign. */
    public static Column abs(Column x) {
        return Column.call("abs", x);
    }

    /** The arc cosine, in radians. */
    public static Column acos(Column x) {
        return Column.call("acos", x);
    }

    /** The arc cosine, in radians. The column is given by name. */
    public static Column acos(String x) {
        return Column.call("acos", functions.col(x));
    }

    /** The inverse hyperbolic cosine. */
    public static Column acosh(Column x) {
        return Column.call("acosh", x);
    }

    /** The inverse hyperbolic cosine. The column is given by name. */
    public static Column acosh(String x) {
        return Column.call("acosh", functions.col(x));
    }

    /** The arc sine, in radians. */
    public static Column asin(Column x) {
        return Column.call("asin", x);
    }

    /** The arc sine, in radians. The column is given by name. */
    public static Column asin(String x) {
        return Column.call("asin", functions.col(x));
    }

    /** The inverse hyperbolic sine. */
    public static Column asinh(Column x) {
        return Column.call("asinh", x);
    }

    /** The inverse hyperbolic sine. The column is given by name. */
    public static Column asinh(String x) {
        return Column.call("asinh", functions.col(x));
    }

    /** The arc tangent, in radians. */
    public static Column atan(Column x) {
        return Column.call("atan", x);
    }

    /** The arc tangent, in radians. The column is given by name. */
    public static Column atan(String x) {
        return Column.call("atan", functions.col(x));
    }

    /** The angle of the point (x, y), in radians. */
    public static Column atan2(Column y, Column x) {
        return Column.call("atan2", y, x);
    }

    /** The angle of the point (x, y), in radians. The column is given by name. */
    public static Column atan2(Column y, String x) {
        return Column.call("atan2", y, functions.col(x));
    }

    /** The angle of the point (x, y), in radians. */
    public static Column atan2(Column y, double x) {
        return Column.call("atan2", y, x);
    }

    /** The angle of the point (x, y), in radians. The column is given by name. */
    public static Column atan2(String y, Column x) {
        return Column.call("atan2", functions.col(y), x);
    }

    /** The angle of the point (x, y), in radians. Columns are given by name. */
    public static Column atan2(String y, String x) {
        return Column.call("atan2", functions.col(y), functions.col(x));
    }

    /** The angle of the point (x, y), in radians. The column is given by name. */
    public static Column atan2(String y, double x) {
        return Column.call("atan2", functions.col(y), x);
    }

    /** The angle of the point (x, y), in radians. */
    public static Column atan2(double y, Column x) {
        return Column.call("atan2", y, x);
    }

    /** The angle of the point (x, y), in radians. The column is given by name. */
    public static Column atan2(double y, String x) {
        return Column.call("atan2", y, functions.col(x));
    }

    /** The inverse hyperbolic tangent. */
    public static Column atanh(Column x) {
        return Column.call("atanh", x);
    }

    /** The inverse hyperbolic tangent. The column is given by name. */
    public static Column atanh(String x) {
        return Column.call("atanh", functions.col(x));
    }

    /** Rounds to digits after the point, halves to even. */
    public static Column bround(Column x) {
        return Column.call("bround", x);
    }

    /** Rounds to digits after the point, halves to even. */
    public static Column bround(Column x, Column digits) {
        return Column.call("bround", x, digits);
    }

    /** Rounds to digits after the point, halves to even. */
    public static Column bround(Column x, int digits) {
        return Column.call("bround", x, digits);
    }

    /** The cube root. */
    public static Column cbrt(Column x) {
        return Column.call("cbrt", x);
    }

    /** The cube root. The column is given by name. */
    public static Column cbrt(String x) {
        return Column.call("cbrt", functions.col(x));
    }

    /** Rounds up, to an integer or to digits after the point. */
    public static Column ceil(Column x) {
        return Column.call("ceil", x);
    }

    /** Rounds up, to an integer or to digits after the point. The column is given by name. */
    public static Column ceil(String x) {
        return Column.call("ceil", functions.col(x));
    }

    /** Rounds up, to an integer or to digits after the point. */
    public static Column ceil(Column x, Column digits) {
        return Column.call("ceil", x, digits);
    }

    /** Rounds up, to an integer or to digits after the point. */
    public static Column ceiling(Column x) {
        return Column.call("ceiling", x);
    }

    /** Rounds up, to an integer or to digits after the point. */
    public static Column ceiling(Column x, Column digits) {
        return Column.call("ceiling", x, digits);
    }

    /** The cosine of x radians. */
    public static Column cos(Column x) {
        return Column.call("cos", x);
    }

    /** The cosine of x radians. The column is given by name. */
    public static Column cos(String x) {
        return Column.call("cos", functions.col(x));
    }

    /** The hyperbolic cosine. */
    public static Column cosh(Column x) {
        return Column.call("cosh", x);
    }

    /** The hyperbolic cosine. The column is given by name. */
    public static Column cosh(String x) {
        return Column.call("cosh", functions.col(x));
    }

    /** The cotangent of x radians. */
    public static Column cot(Column x) {
        return Column.call("cot", x);
    }

    /** The cosecant of x radians. */
    public static Column csc(Column x) {
        return Column.call("csc", x);
    }

    /** Radians as degrees. */
    public static Column degrees(Column x) {
        return Column.call("degrees", x);
    }

    /** Radians as degrees. The column is given by name. */
    public static Column degrees(String x) {
        return Column.call("degrees", functions.col(x));
    }

    /** The base of the natural logarithm. */
    public static Column e() {
        return Column.call("e");
    }

    /** The number e to the power of x. */
    public static Column exp(Column x) {
        return Column.call("exp", x);
    }

    /** The number e to the power of x. The column is given by name. */
    public static Column exp(String x) {
        return Column.call("exp", functions.col(x));
    }

    /** The number e to the power of x, less 1. */
    public static Column expm1(Column x) {
        return Column.call("expm1", x);
    }

    /** The number e to the power of x, less 1. The column is given by name. */
    public static Column expm1(String x) {
        return Column.call("expm1", functions.col(x));
    }

    /** The product of 1 to n, or NULL unless n is from 0 to 20. */
    public static Column factorial(Column n) {
        return Column.call("factorial", n);
    }

    /** Rounds down, to an integer or to digits after the point. */
    public static Column floor(Column x) {
        return Column.call("floor", x);
    }

    /** Rounds down, to an integer or to digits after the point. The column is given by name. */
    public static Column floor(String x) {
        return Column.call("floor", functions.col(x));
    }

    /** Rounds down, to an integer or to digits after the point. */
    public static Column floor(Column x, Column digits) {
        return Column.call("floor", x, digits);
    }

    /** The distance of the point (x, y) from the origin. */
    public static Column hypot(Column x, Column y) {
        return Column.call("hypot", x, y);
    }

    /** The distance of the point (x, y) from the origin. The column is given by name. */
    public static Column hypot(Column x, String y) {
        return Column.call("hypot", x, functions.col(y));
    }

    /** The distance of the point (x, y) from the origin. */
    public static Column hypot(Column x, double y) {
        return Column.call("hypot", x, y);
    }

    /** The distance of the point (x, y) from the origin. The column is given by name. */
    public static Column hypot(String x, Column y) {
        return Column.call("hypot", functions.col(x), y);
    }

    /** The distance of the point (x, y) from the origin. Columns are given by name. */
    public static Column hypot(String x, String y) {
        return Column.call("hypot", functions.col(x), functions.col(y));
    }

    /** The distance of the point (x, y) from the origin. The column is given by name. */
    public static Column hypot(String x, double y) {
        return Column.call("hypot", functions.col(x), y);
    }

    /** The distance of the point (x, y) from the origin. */
    public static Column hypot(double x, Column y) {
        return Column.call("hypot", x, y);
    }

    /** The distance of the point (x, y) from the origin. The column is given by name. */
    public static Column hypot(double x, String y) {
        return Column.call("hypot", x, functions.col(y));
    }

    /** Whether x is NaN; false for NULL. */
    public static Column isnan(Column x) {
        return Column.call("isnan", x);
    }

    /** The natural logarithm, or NULL unless x is positive. */
    public static Column ln(Column x) {
        return Column.call("ln", x);
    }

    /** The logarithm, natural unless a base is given; NULL unless both are positive. */
    public static Column log(Column x) {
        return Column.call("ln", x);
    }

    /** The logarithm, natural unless a base is given; NULL unless both are positive. The column is given by name. */
    public static Column log(String x) {
        return Column.call("ln", functions.col(x));
    }

    /** The logarithm, natural unless a base is given; NULL unless both are positive. */
    public static Column log(double base, Column x) {
        return Column.call("log", base, x);
    }

    /** The logarithm, natural unless a base is given; NULL unless both are positive. The column is given by name. */
    public static Column log(double base, String x) {
        return Column.call("log", base, functions.col(x));
    }

    /** The logarithm to base 10, or NULL unless x is positive. */
    public static Column log10(Column x) {
        return Column.call("log10", x);
    }

    /** The logarithm to base 10, or NULL unless x is positive. The column is given by name. */
    public static Column log10(String x) {
        return Column.call("log10", functions.col(x));
    }

    /** The natural logarithm of 1 + x, or NULL unless that is positive. */
    public static Column log1p(Column x) {
        return Column.call("log1p", x);
    }

    /** The natural logarithm of 1 + x, or NULL unless that is positive. The column is given by name. */
    public static Column log1p(String x) {
        return Column.call("log1p", functions.col(x));
    }

    /** The logarithm to base 2, or NULL unless x is positive. */
    public static Column log2(Column x) {
        return Column.call("log2", x);
    }

    /** The logarithm to base 2, or NULL unless x is positive. The column is given by name. */
    public static Column log2(String x) {
        return Column.call("log2", functions.col(x));
    }

    /** The number or interval with the opposite sign. */
    public static Column negate(Column x) {
        return Column.call("negative", x);
    }

    /** The number or interval with the opposite sign. */
    public static Column negative(Column x) {
        return Column.call("negative", x);
    }

    /** The ratio of a circle's circumference to its diameter. */
    public static Column pi() {
        return Column.call("pi");
    }

    /** The remainder, which for a positive b is never negative. */
    public static Column pmod(Column a, Column b) {
        return Column.call("pmod", a, b);
    }

    /** The number or interval itself. */
    public static Column positive(Column x) {
        return Column.call("positive", x);
    }

    /** The number x to the power of y. */
    public static Column pow(Column x, Column y) {
        return Column.call("power", x, y);
    }

    /** The number x to the power of y. The column is given by name. */
    public static Column pow(Column x, String y) {
        return Column.call("power", x, functions.col(y));
    }

    /** The number x to the power of y. */
    public static Column pow(Column x, double y) {
        return Column.call("power", x, y);
    }

    /** The number x to the power of y. The column is given by name. */
    public static Column pow(String x, Column y) {
        return Column.call("power", functions.col(x), y);
    }

    /** The number x to the power of y. Columns are given by name. */
    public static Column pow(String x, String y) {
        return Column.call("power", functions.col(x), functions.col(y));
    }

    /** The number x to the power of y. The column is given by name. */
    public static Column pow(String x, double y) {
        return Column.call("power", functions.col(x), y);
    }

    /** The number x to the power of y. */
    public static Column pow(double x, Column y) {
        return Column.call("power", x, y);
    }

    /** The number x to the power of y. The column is given by name. */
    public static Column pow(double x, String y) {
        return Column.call("power", x, functions.col(y));
    }

    /** The number x to the power of y. */
    public static Column power(Column x, Column y) {
        return Column.call("power", x, y);
    }

    /** Degrees as radians. */
    public static Column radians(Column x) {
        return Column.call("radians", x);
    }

    /** Degrees as radians. The column is given by name. */
    public static Column radians(String x) {
        return Column.call("radians", functions.col(x));
    }

    /** The nearest whole DOUBLE, halves to even. */
    public static Column rint(Column x) {
        return Column.call("rint", x);
    }

    /** The nearest whole DOUBLE, halves to even. The column is given by name. */
    public static Column rint(String x) {
        return Column.call("rint", functions.col(x));
    }

    /** Rounds to digits after the point, halves away from zero. */
    public static Column round(Column x) {
        return Column.call("round", x);
    }

    /** Rounds to digits after the point, halves away from zero. */
    public static Column round(Column x, Column digits) {
        return Column.call("round", x, digits);
    }

    /** Rounds to digits after the point, halves away from zero. */
    public static Column round(Column x, int digits) {
        return Column.call("round", x, digits);
    }

    /** The secant of x radians. */
    public static Column sec(Column x) {
        return Column.call("sec", x);
    }

    /** -1.0, 0.0 or 1.0 as the number or interval is negative, zero or positive. */
    public static Column sign(Column x) {
        return Column.call("sign", x);
    }

    /** -1.0, 0.0 or 1.0 as the number or interval is negative, zero or positive. */
    public static Column signum(Column x) {
        return Column.call("signum", x);
    }

    /** -1.0, 0.0 or 1.0 as the number or interval is negative, zero or positive. The column is given by name. */
    public static Column signum(String x) {
        return Column.call("signum", functions.col(x));
    }

    /** The sine of x radians. */
    public static Column sin(Column x) {
        return Column.call("sin", x);
    }

    /** The sine of x radians. The column is given by name. */
    public static Column sin(String x) {
        return Column.call("sin", functions.col(x));
    }

    /** The hyperbolic sine. */
    public static Column sinh(Column x) {
        return Column.call("sinh", x);
    }

    /** The hyperbolic sine. The column is given by name. */
    public static Column sinh(String x) {
        return Column.call("sinh", functions.col(x));
    }

    /** The square root. */
    public static Column sqrt(Column x) {
        return Column.call("sqrt", x);
    }

    /** The square root. The column is given by name. */
    public static Column sqrt(String x) {
        return Column.call("sqrt", functions.col(x));
    }

    /** The tangent of x radians. */
    public static Column tan(Column x) {
        return Column.call("tan", x);
    }

    /** The tangent of x radians. The column is given by name. */
    public static Column tan(String x) {
        return Column.call("tan", functions.col(x));
    }

    /** The hyperbolic tangent. */
    public static Column tanh(Column x) {
        return Column.call("tanh", x);
    }

    /** The hyperbolic tangent. The column is given by name. */
    public static Column tanh(String x) {
        return Column.call("tanh", functions.col(x));
    }

    /** The sum, or NULL if it overflows. */
    public static Column try_add(Column a, Column b) {
        return Column.call("try_add", a, b);
    }

    /** The quotient, or NULL if b is zero or it overflows. */
    public static Column try_divide(Column a, Column b) {
        return Column.call("try_divide", a, b);
    }

    /** The remainder, or NULL if b is zero. */
    public static Column try_mod(Column a, Column b) {
        return Column.call("try_mod", a, b);
    }

    /** The product, or NULL if it overflows. */
    public static Column try_multiply(Column a, Column b) {
        return Column.call("try_multiply", a, b);
    }

    /** The difference, or NULL if it overflows. */
    public static Column try_subtract(Column a, Column b) {
        return Column.call("try_subtract", a, b);
    }

    /** Which of so many equal buckets x falls in, from 1; 0 or buckets + 1 outside them. */
    public static Column width_bucket(Column x, Column low, Column high, Column buckets) {
        return Column.call("width_bucket", x, low, high, buckets);
    }
}
