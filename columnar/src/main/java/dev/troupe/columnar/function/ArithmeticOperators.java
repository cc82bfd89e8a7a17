package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.operator;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.FLOAT;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.ExactArithmetic;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import java.util.List;

/** Arithmetic on numbers. Operands that are dates, timestamps or intervals go to {@link TemporalArithmetic}. */
final class ArithmeticOperators {
    private ArithmeticOperators() {}

    static List<Definition> definitions() {
        return List.of(
                operator("+(a, b)", "a + b", "The sum of numbers or intervals, or a later date or timestamp.")
                        .binds(ArithmeticOperators::bind)
                        .kernel(call -> sum(call, false)),
                operator("-(a, b)", "a - b", "The difference, or an earlier date or timestamp.")
                        .binds(ArithmeticOperators::bind)
                        .kernel(call -> sum(call, true)),
                operator("*(a, b)", "a * b", "The product of two numbers, or of an interval and a number.")
                        .binds(ArithmeticOperators::bind)
                        .kernel(ArithmeticOperators::product),
                operator("/(a, b)", "a / b", "The quotient, which for integers is a DOUBLE.")
                        .binds(ArithmeticOperators::bind)
                        .kernel(Division::quotient),
                operator("div(a, b)", "a div b", "The quotient without its fraction, as a BIGINT.")
                        .binds(ArithmeticOperators::bind)
                        .kernel(Division::wholeQuotient),
                operator("%(a, b)", "a % b", "The remainder, with the sign of a.")
                        .alias("mod")
                        .binds(ArithmeticOperators::bind)
                        .kernel(call -> Division.remainder(call, false)),
                function("pmod(a, b)", "The remainder, which for a positive b is never negative.")
                        .binds(ArithmeticOperators::bind)
                        .kernel(call -> Division.remainder(call, true)),
                function("positive(x)", "The number or interval itself.").binds(ArithmeticOperators::signed),
                function("negative(x)", "The number or interval with the opposite sign.")
                        .binds(ArithmeticOperators::bindSignChange)
                        .kernel(call -> call.type().isFloatingPoint()
                                ? Kernel.doubles(x -> -x)
                                : Kernel.rows(
                                        call, row -> row.set(row.unscaled(0).negate()))),
                function("abs(x)", "The number or interval without its sign.")
                        .binds(ArithmeticOperators::bindSignChange)
                        .kernel(call -> call.type().isFloatingPoint()
                                ? Kernel.doubles(Math::abs)
                                : Kernel.rows(
                                        call, row -> row.set(row.unscaled(0).abs()))));
    }

    private static Expression signed(Arguments arguments) {
        return arguments.type(0) instanceof IntervalType ? arguments.get(0) : arguments.number(0);
    }

    private static Expression bindSignChange(Arguments arguments) {
        Expression value = signed(arguments);
        boolean asymmetric = value.type().isIntegral() || value.type() instanceof IntervalType;
        return arguments.call(value.type(), asymmetric, List.of(value));
    }

    private static Expression bind(Arguments arguments) {
        if (TemporalArithmetic.isTemporal(arguments.type(0)) || TemporalArithmetic.isTemporal(arguments.type(1))) {
            return TemporalArithmetic.bind(arguments);
        }
        String operator = arguments.name();
        DataType common = arguments.commonType();
        if (common instanceof DecimalType) {
            return bindDecimals(
                    arguments.areDecimalOperands()
                            ? arguments
                            : arguments.with(arguments.as(0, common), arguments.as(1, common)));
        }
        boolean whole = operator.equals("div");
        if (common != VOID && !(whole ? common.isIntegral() : common.isNumeric())) {
            throw arguments.mismatch();
        }
        DataType type = whole ? BIGINT : common == VOID || operator.equals("/") ? DOUBLE : common;
        // A string is first read as the type in which the operands meet.
        List<Expression> operands =
                arguments.with(arguments.as(0, common), arguments.as(1, common)).allAs(type);
        boolean canFail = divides(operator) ? !isSafeDivisor(operands.get(1)) : type.isIntegral();
        return arguments.call(type, canFail, operands);
    }

    private static Expression bindDecimals(Arguments arguments) {
        String operator = arguments.name();
        DecimalType left = DecimalTypes.of(arguments.get(0));
        DecimalType right = DecimalTypes.of(arguments.get(1));
        if (operator.equals("div")) {
            return arguments.call(BIGINT, true, arguments.as(List.of(left, right)));
        }
        DecimalType type = DecimalTypes.result(operator, left, right);
        boolean canFail = DecimalTypes.wholeDigits(type) < DecimalTypes.wholeDigits(operator, left, right);
        if (!operator.equals("*") && !operator.equals("/")) {
            // Operands of one scale take the fast loop, and a constant is brought to it once.
            left = atScale(left, type.scale());
            right = atScale(right, type.scale());
        }
        List<Expression> operands = arguments.as(List.of(left, right));
        canFail |= operator.equals("pmod") || (divides(operator) && !isSafeDivisor(operands.get(1)));
        return arguments.call(type, canFail, operands);
    }

    private static DecimalType atScale(DecimalType type, int scale) {
        int precision = DecimalTypes.wholeDigits(type) + scale;
        return scale > type.scale() && precision <= DecimalType.MAX_PRECISION
                ? new DecimalType(precision, scale)
                : type;
    }

    private static boolean divides(String operator) {
        return !operator.equals("+") && !operator.equals("-") && !operator.equals("*");
    }

    /** Zero fails, and so does the smallest BIGINT over -1. */
    private static boolean isSafeDivisor(Expression divisor) {
        return divisor instanceof Literal(Number value, DataType _) && value.doubleValue() != 0 && !value.equals(-1L);
    }

    private static Kernel sum(Call call, boolean subtract) {
        if (call.type().isFloatingPoint()) {
            return call.type() == FLOAT
                    ? Kernel.doublePairs((a, b) -> (float) (subtract ? a - b : a + b))
                    : subtract ? Kernel.doublePairs((a, b) -> a - b) : Kernel.doublePairs(Double::sum);
        }
        return TemporalArithmetic.needsCalendar(call)
                ? TemporalArithmetic.calendarSum(call, subtract ? -1 : 1)
                : ExactArithmetic.sum(call, subtract);
    }

    private static Kernel product(Call call) {
        return switch (call.type()) {
            case Primitive.FLOAT -> Kernel.doublePairs((a, b) -> (float) (a * b));
            case Primitive.DOUBLE -> Kernel.doublePairs((a, b) -> a * b);
            case IntervalType _
            when call.arguments().get(1).type().isFloatingPoint() ->
                Kernel.rows(call, row -> TemporalArithmetic.setRounded(row, (double) row.integer(0) * row.real(1)));
            default -> ExactArithmetic.product(call);
        };
    }
}
