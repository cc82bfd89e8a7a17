package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the parts of CASE and COALESCE that no row reaches.
 * <pre>
 * CASE WHEN FALSE THEN a WHEN TRUE THEN b ELSE c END  →  b
 * COALESCE(NULL, a, 0, b)                             →  COALESCE(a, 0)
 * COALESCE(p, FALSE)                                  →  p     in a condition
 * </pre>
 */
public final class PruneBranches implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        return switch (expression) {
            case Case choice -> prune(choice);
            case Coalesce coalesce -> prune(coalesce, site);
            default -> expression;
        };
    }

    private static Expression prune(Case choice) {
        List<Case.When> reached = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (Case.When when : choice.branches()) {
            if (when.condition().equals(Literal.TRUE)) {
                otherwise = when.result();
                break;
            }
            if (!when.condition().equals(Literal.FALSE)) {
                reached.add(when);
            }
        }
        while (!reached.isEmpty() && reached.getLast().result().equals(otherwise)) {
            reached.removeLast();
        }
        if (reached.isEmpty()) {
            return otherwise;
        }
        return reached.size() == choice.branches().size() ? choice : new Case(List.copyOf(reached), otherwise);
    }

    private static Expression prune(Coalesce coalesce, Site site) {
        List<Expression> reached = new ArrayList<>();
        for (Expression value : coalesce.values()) {
            boolean asGoodAsNull = value instanceof Literal literal && literal.isNull();
            if (site.isCondition() && value.equals(Literal.FALSE)) {
                break;
            }
            if (!asGoodAsNull) {
                reached.add(value);
            }
            if (site.isNeverNull(value)) {
                break;
            }
        }
        return switch (reached.size()) {
            case 0 -> Literal.nullOf(coalesce.type());
            case 1 -> reached.getFirst();
            default -> reached.size() == coalesce.values().size() ? coalesce : new Coalesce(List.copyOf(reached));
        };
    }
}
