package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import java.util.List;

/**
 * Removes the items of a list that change nothing.
 * <pre>
 * x IN (1, 1)           →  x = 1
 * x IN (1, 2, NULL)     →  x IN (1, 2)     in a condition
 * x NOT IN (1, NULL)    →  FALSE           in a condition
 * </pre>
 */
public final class SimplifyInList implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        if (site.isCondition()
                && expression instanceof Not(InList in)
                && in.items().stream().anyMatch(Literal::isNull)) {
            return Literal.FALSE;
        }
        if (!(expression instanceof InList(Expression value, List<Literal> items))) {
            return expression;
        }
        List<Literal> kept = items.stream()
                .filter(item -> !(site.isCondition() && item.isNull()))
                .distinct()
                .toList();
        return switch (kept.size()) {
            case 0 -> Literal.FALSE;
            case 1 -> Comparison.equal(value, kept.getFirst());
            default -> kept.size() == items.size() ? expression : new InList(value, kept);
        };
    }
}
