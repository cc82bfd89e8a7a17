package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers the constants that an OR compares one value with, at the place of the first.
 * <pre>x = 1 OR p OR x IN (2, 3)  →  x IN (1, 2, 3) OR p</pre>
 */
public final class TurnOrIntoIn implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        if (!(expression instanceof Or or)) {
            return expression;
        }
        Map<Expression, List<Literal>> itemsByValue = new HashMap<>();
        List<Expression> terms = new ArrayList<>();
        for (Expression term : or.terms()) {
            Expression membership = term instanceof Comparison(var operator, var value, Literal item)
                            && operator == Comparison.Operator.EQUAL
                    ? new InList(value, List.of(item))
                    : term;
            if (membership instanceof InList(Expression value, List<Literal> items) && value.isDeterministic()) {
                itemsByValue
                        .computeIfAbsent(value, _ -> {
                            // The list fills up as later terms are met, and is complete before anyone sees it.
                            List<Literal> gathered = new ArrayList<>();
                            terms.add(new InList(value, Collections.unmodifiableList(gathered)));
                            return gathered;
                        })
                        .addAll(items);
            } else {
                terms.add(term);
            }
        }
        if (terms.size() == or.terms().size()) {
            return expression;
        }
        terms.replaceAll(term -> term instanceof InList in ? new InList(in.value(), List.copyOf(in.items())) : term);
        return Or.of(terms);
    }
}
