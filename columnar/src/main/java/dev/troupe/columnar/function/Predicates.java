package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.operator;
import static dev.troupe.types.Primitive.BOOLEAN;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Comparison.Operator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.types.DataType;
import java.util.List;

/** Comparisons and logic. They bind to expressions of their own kinds, which the optimizer understands. */
final class Predicates {
    private Predicates() {}

    static List<Definition> definitions() {
        return List.of(
                comparison(Operator.EQUAL, "Whether a equals b."),
                comparison(Operator.NOT_EQUAL, "Whether a differs from b."),
                comparison(Operator.LESS, "Whether a is less than b."),
                comparison(Operator.LESS_OR_EQUAL, "Whether a is at most b."),
                comparison(Operator.GREATER, "Whether a is greater than b."),
                comparison(Operator.GREATER_OR_EQUAL, "Whether a is at least b."),
                comparison(Operator.NOT_DISTINCT, "Whether a equals b or both are NULL."),
                operator("and(a, b[, ...])", "a AND b", "Whether both are true.")
                        .binds(arguments -> And.of(arguments.allAs(BOOLEAN))),
                operator("or(a, b[, ...])", "a OR b", "Whether either is true.")
                        .binds(arguments -> Or.of(arguments.allAs(BOOLEAN))),
                operator("not(a)", "NOT a", "Whether a is false.")
                        .binds(arguments -> new Not(arguments.as(0, BOOLEAN))),
                function("isnull(x)", "Whether x is NULL.").binds(arguments -> new IsNull(arguments.get(0))),
                function("isnotnull(x)", "Whether x is not NULL.")
                        .binds(arguments -> new Not(new IsNull(arguments.get(0)))),
                operator(
                                "between(x, low, high)",
                                "x BETWEEN low AND high",
                                "Whether x is at least low and at most high.")
                        .binds(arguments -> And.of(List.of(
                                arguments.bind(">=", arguments.get(0), arguments.get(1)),
                                arguments.bind("<=", arguments.get(0), arguments.get(2))))),
                operator("in(x[, ...])", "x IN (a, ...)", "Whether x equals one of the items.")
                        .binds(Predicates::in));
    }

    private static Definition comparison(Operator operator, String description) {
        return operator(operator.symbol() + "(a, b)", "a " + operator.symbol() + " b", description)
                .binds(arguments -> {
                    DataType type = arguments.operandType();
                    return new Comparison(operator, arguments.as(0, type), arguments.as(1, type));
                });
    }

    private static Expression in(Arguments arguments) {
        List<Expression> all = arguments.allAs(arguments.comparedType());
        Expression value = all.getFirst();
        List<Expression> items = all.subList(1, all.size());
        if (!items.isEmpty() && items.stream().allMatch(item -> item instanceof Literal)) {
            return new InList(value, items.stream().map(Literal.class::cast).toList());
        }
        return Or.of(items.stream().map(item -> Comparison.equal(value, item)).toList());
    }
}
