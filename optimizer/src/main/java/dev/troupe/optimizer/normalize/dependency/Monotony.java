package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.ExactCasts;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Optional;

/** Order dependencies: the expressions whose values never fall as a column's rise, and are NULL exactly where it is. */
final class Monotony {
    private Monotony() {}

    /** The column whose order is also an order of the expression, if there is one. */
    static Optional<ColumnRef> orderedBy(Expression expression) {
        return switch (ExactCasts.strip(expression)) {
            case ColumnRef column -> Optional.of(column);
            case Call call -> operand(call).flatMap(Monotony::orderedBy);
            default -> Optional.empty();
        };
    }

    private static Optional<Expression> operand(Call call) {
        List<Expression> arguments = call.arguments();
        // Days and months are added to a timestamp in local time, which steps back once a year.
        if (arguments.isEmpty()
                || call.traits().makesNulls()
                || !isExactNumberOrDate(arguments.getFirst().type())
                || !isExactNumberOrDate(call.type())) {
            return Optional.empty();
        }
        boolean constant = arguments.size() == 2 && arguments.getLast() instanceof Literal literal && !literal.isNull();
        boolean monotone = switch (call.function()) {
            case "year", "floor", "ceil" -> arguments.size() == 1;
            case "+", "-", "date_add", "date_sub" -> constant;
            case "*", "div" ->
                constant && arguments.getLast() instanceof Literal(Number factor, var _) && factor.doubleValue() > 0;
            default -> false;
        };
        return monotone ? Optional.of(arguments.getFirst()) : Optional.empty();
    }

    private static boolean isExactNumberOrDate(DataType type) {
        return type == Primitive.DATE || (type.isNumeric() && !type.isFloatingPoint());
    }
}
