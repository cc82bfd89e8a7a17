package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Comparison.Operator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;

/**
 * Moves NOT to the leaves, where comparisons absorb it: values are totally ordered, NaN included.
 * <pre>NOT (a &lt; b OR NOT c)  →  a &gt;= b AND c</pre>
 */
public final class PushNotInwards implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        return expression instanceof Not(Expression value) && absorbsNot(value) ? negate(value) : expression;
    }

    private static boolean absorbsNot(Expression value) {
        return value instanceof Not
                || value instanceof And
                || value instanceof Or
                || (value instanceof Comparison comparison && comparison.operator() != Operator.NOT_DISTINCT);
    }

    private static Expression negate(Expression value) {
        return switch (value) {
            case Not not -> not.value();
            case And and ->
                Or.of(and.terms().stream().map(PushNotInwards::negate).toList());
            case Or or -> And.of(or.terms().stream().map(PushNotInwards::negate).toList());
            case Comparison(Operator operator, Expression left, Expression right) ->
                switch (operator) {
                    case EQUAL -> new Comparison(Operator.NOT_EQUAL, left, right);
                    case NOT_EQUAL -> new Comparison(Operator.EQUAL, left, right);
                    case LESS -> new Comparison(Operator.GREATER_OR_EQUAL, left, right);
                    case LESS_OR_EQUAL -> new Comparison(Operator.GREATER, left, right);
                    case GREATER -> new Comparison(Operator.LESS_OR_EQUAL, left, right);
                    case GREATER_OR_EQUAL -> new Comparison(Operator.LESS, left, right);
                    case NOT_DISTINCT -> new Not(value);
                };
            default -> new Not(value);
        };
    }
}
