package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes constant and repeated terms from AND and OR.
 * <pre>
 * a AND TRUE AND a  →  a
 * a OR TRUE         →  TRUE
 * </pre>
 */
public final class SimplifyConnectives implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        return switch (expression) {
            case And _ -> simplify(expression, Literal.TRUE, Literal.FALSE);
            case Or _ -> simplify(expression, Literal.FALSE, Literal.TRUE);
            default -> expression;
        };
    }

    private static Expression simplify(Expression connective, Literal neutral, Literal decisive) {
        Set<Expression> seen = new HashSet<>();
        List<Expression> kept = new ArrayList<>();
        for (Expression term : connective.children()) {
            if (term.equals(decisive)) {
                return decisive;
            }
            if (!term.equals(neutral) && (seen.add(term) || !term.isDeterministic())) {
                kept.add(term);
            }
        }
        boolean flat = kept.stream().noneMatch(connective.getClass()::isInstance);
        return flat && kept.size() == connective.children().size() ? connective : connective.withChildren(kept);
    }
}
