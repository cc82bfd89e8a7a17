package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.normalize.rewrite.Expressions;

/**
 * Computes what reads no column. An expression that throws stays, to fail only if a row reaches it.
 * <pre>1 + 2  →  3</pre>
 */
public final class FoldConstants implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        if (expression instanceof Tentative(Expression predicate)) {
            return predicate.canFail() ? expression : predicate;
        }
        if (expression instanceof Cast cast && cast.value().type().equals(cast.type())) {
            return cast.value();
        }
        for (Expression operand : expression.children()) {
            if (!(operand instanceof Literal)) {
                return expression;
            }
        }
        // A user's code runs only for real rows, as in Spark.
        if (Expressions.isTrivial(expression) || expression instanceof UserCall || !expression.isDeterministic()) {
            return expression;
        }
        try {
            return Evaluator.fold(expression);
        } catch (TroupeException _) {
            return expression;
        }
    }
}
