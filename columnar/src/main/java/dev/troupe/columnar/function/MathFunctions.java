package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.DecimalType.MAX_PRECISION;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.FLOAT;
import static dev.troupe.types.Primitive.INT;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.DoubleRounding;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Rounding, and functions of real numbers. Like Spark, they use {@code StrictMath} where results could differ. */
final class MathFunctions {
    /** No double has a digit further from the point than this. */
    private static final int FARTHEST_DIGIT = 400;

    private MathFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                rounding(
                        "round(x[, digits])",
                        "Rounds to digits after the point, halves away from zero.",
                        RoundingMode.HALF_UP),
                rounding(
                        "bround(x[, digits])",
                        "Rounds to digits after the point, halves to even.",
                        RoundingMode.HALF_EVEN),
                rounding(
                        "floor(x[, digits])",
                        "Rounds down, to an integer or to digits after the point.",
                        RoundingMode.FLOOR),
                rounding(
                                "ceil(x[, digits])",
                                "Rounds up, to an integer or to digits after the point.",
                                RoundingMode.CEILING)
                        .alias("ceiling"),
                function("sqrt(x)", "The square root.").doubles(Math::sqrt),
                function("exp(x)", "The number e to the power of x.").doubles(StrictMath::exp),
                logarithm("ln(x)", "The natural logarithm, or NULL unless x is positive.")
                        .rows(row -> setLogarithm(row, StrictMath.log(row.real(0)))),
                logarithm("log10(x)", "The logarithm to base 10, or NULL unless x is positive.")
                        .rows(row -> setLogarithm(row, StrictMath.log10(row.real(0)))),
                function("pow(x, y)", "The number x to the power of y.")
                        .alias("power")
                        .takes(DOUBLE)
                        .returns(DOUBLE)
                        .rows(row -> row.setReal(StrictMath.pow(row.real(0), row.real(1)))),
                function("sign(x)", "-1.0, 0.0 or 1.0 as the number or interval is negative, zero or positive.")
                        .alias("signum")
                        .binds(arguments -> arguments.call(
                                DOUBLE,
                                arguments.type(0) instanceof IntervalType
                                        ? arguments.values()
                                        : arguments.allAs(DOUBLE)))
                        .kernel(call -> call.arguments().getFirst().type() == DOUBLE
                                ? Kernel.doubles(Math::signum)
                                : Kernel.rows(call, row -> row.setReal(Long.signum(row.integer(0))))),
                function("isnan(x)", "Whether x is NaN; false for NULL.")
                        .takes(DOUBLE)
                        .returns(BOOLEAN)
                        .seesNulls()
                        .rows(row -> row.set(!row.isNull(0) && Double.isNaN(row.real(0)))));
    }

    private static Definition logarithm(String usage, String description) {
        return function(usage, description).takes(DOUBLE).returns(DOUBLE).makesNulls();
    }

    private static void setLogarithm(Cursor row, double logarithm) {
        if (row.real(0) <= 0) {
            row.setNull();
        } else {
            row.setReal(logarithm);
        }
    }

    private static Definition rounding(String usage, String description, RoundingMode mode) {
        boolean directed = mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING;
        return function(usage, description)
                .binds(arguments -> directed ? bindDirected(arguments) : bindRounding(arguments, arguments.number(0)))
                .kernel(call -> round(call, mode));
    }

    private static Expression bindDirected(Arguments arguments) {
        Expression value = arguments.number(0);
        if (arguments.size() == 2) {
            return bindRounding(arguments, arguments.cast(value, DecimalTypes.holding(value.type())));
        }
        if (value.type() instanceof DecimalType decimal) {
            return decimal.scale() == 0 ? value : bindRounding(arguments, value);
        }
        return value.type().isIntegral() ? arguments.as(0, BIGINT) : arguments.call(BIGINT, true, List.of(value));
    }

    private static Expression bindRounding(Arguments arguments, Expression value) {
        Object written = arguments.size() == 1 ? Long.valueOf(0) : arguments.constant(1, INT);
        long digits = written == null ? 0 : Math.clamp((Long) written, -FARTHEST_DIGIT, FARTHEST_DIGIT);
        DataType type = value.type();
        boolean canFail = type.isIntegral() && digits < 0;
        if (type instanceof DecimalType decimal) {
            int whole = DecimalTypes.wholeDigits(decimal) + 1;
            int scale = Math.clamp(digits, 0, decimal.scale());
            type = new DecimalType((int) Math.min(Math.max(whole + scale, 1 - digits), MAX_PRECISION), scale);
            canFail = digits < 0 && Math.max(whole, 1 - digits) > MAX_PRECISION;
        }
        return written == null
                ? Literal.nullOf(type)
                : arguments.call(type, canFail, List.of(value, new Literal(digits, INT)));
    }

    private static Kernel round(Call call, RoundingMode mode) {
        if (call.arguments().size() == 1) {
            return mode == RoundingMode.FLOOR
                    ? Kernel.rows(call, row -> setWhole(row, Math.floor(row.real(0))))
                    : Kernel.rows(call, row -> setWhole(row, Math.ceil(row.real(0))));
        }
        if (call.type().isFloatingPoint()) {
            return Kernel.rows(call, row -> row.setReal(round(row.real(0), (int) row.integer(1), mode, call.type())));
        }
        int from = Limits.scale(call.arguments().getFirst().type());
        int to = Limits.scale(call.type());
        return Kernel.rows(call, row -> {
            int kept = (int) Math.min(row.integer(1), from);
            Int128 value = row.unscaled(0);
            if (value.rescale(kept - from, mode) && value.rescale(to - kept)) {
                row.set(value);
            } else {
                row.overflow();
            }
        });
    }

    private static void setWhole(Cursor row, double whole) {
        if (Math.abs(whole) > 0x1p63) {
            row.overflow();
        } else {
            row.set((long) whole);
        }
    }

    /** Rounds the shortest decimal form of a double. */
    private static double round(double value, int digits, RoundingMode mode, DataType type) {
        if (!Double.isFinite(value)) {
            return value;
        }
        double scaled =
                type == DOUBLE ? DoubleRounding.scaled(value, digits, mode == RoundingMode.HALF_EVEN) : Double.NaN;
        if (!Double.isNaN(scaled)) {
            return scaled / (double) Int128.powerOfTen(digits);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(digits, mode);
        return type == FLOAT ? rounded.floatValue() : rounded.doubleValue();
    }
}
