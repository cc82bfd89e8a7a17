package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Derives weaker conjuncts that can go into an input of a join from those that must stay at it or above it.
 * <pre>
 * (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)  ⇒  a.x = 1 OR a.x = 3
 * 10 / a.x &gt; 1                                    ⇒  Tentative(10 / a.x &gt; 1)
 * </pre>
 */
final class Weakening {
    private Weakening() {}

    static List<Expression> about(Plan side, List<Expression> staying, PlanProperties properties) {
        List<Expression> weaker = new ArrayList<>();
        for (Expression conjunct : staying) {
            if (!conjunct.isDeterministic()) {
                continue;
            }
            if (conjunct.canFail() && readsOnly(conjunct, properties.output(side))) {
                weaker.add(new Tentative(conjunct));
            } else if (conjunct instanceof Or) {
                // One table at a time: a part that spans tables would only be tested twice at joins.
                forEachRelation(
                        side, relation -> weaker.addAll(And.conjuncts(implied(conjunct, properties.output(relation)))));
            }
        }
        return weaker;
    }

    private static void forEachRelation(Plan plan, Consumer<Plan> action) {
        if (plan instanceof Join join) {
            join.inputs().forEach(input -> forEachRelation(input, action));
        } else {
            action.accept(plan);
        }
    }

    /** The strongest safe predicate over {@code columns} that the structure of {@code predicate} implies. */
    private static Expression implied(Expression predicate, ColumnSet columns) {
        if (predicate instanceof And and) {
            return And.of(
                    and.terms().stream().map(term -> implied(term, columns)).toList());
        }
        if (predicate instanceof Or or) {
            List<Expression> terms = new ArrayList<>();
            for (Expression term : or.terms()) {
                terms.add(implied(term, columns));
                if (terms.getLast().equals(Literal.TRUE)) {
                    return Literal.TRUE;
                }
            }
            return Or.of(terms);
        }
        return readsOnly(predicate, columns) && !predicate.canFail() ? predicate : Literal.TRUE;
    }

    private static boolean readsOnly(Expression expression, ColumnSet columns) {
        ColumnSet read = expression.columns();
        return !read.isEmpty() && columns.containsAll(read);
    }
}
