package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Or;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes out of an OR what all its terms require, which may then be a join key or move to a scan. A factor that can
 * fail is taken only if every term starts with it.
 * <pre>(a AND b) OR (a AND c)  →  a AND (b OR c)</pre>
 */
public final class FactorOr implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        if (!(expression instanceof Or or)) {
            return expression;
        }
        List<List<Expression>> terms = or.terms().stream().map(And::conjuncts).toList();
        Set<Expression> common = new LinkedHashSet<>(terms.getFirst());
        for (int i = 1; i < terms.size() && !common.isEmpty(); i++) {
            common.retainAll(new HashSet<>(terms.get(i)));
        }
        common.removeIf(factor -> !factor.isDeterministic()
                || (factor.canFail()
                        && !terms.stream().allMatch(term -> term.getFirst().equals(factor))));
        if (common.isEmpty()) {
            return expression;
        }
        List<Expression> factored = new ArrayList<>(common);
        factored.add(Or.of(terms.stream()
                .map(term -> And.of(term.stream()
                        .filter(conjunct -> !common.contains(conjunct))
                        .toList()))
                .toList()));
        return And.of(factored);
    }
}
