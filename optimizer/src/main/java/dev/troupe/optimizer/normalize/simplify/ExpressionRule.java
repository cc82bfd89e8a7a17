package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.plan.Nulls;
import dev.troupe.optimizer.switches.Named;
import java.util.function.Predicate;

/** A rewrite of an expression whose operands are simplified already. It may remove an error, but never add one. */
public interface ExpressionRule extends Named {
    /** The simpler expression of the same type, or this very object if the rule does not apply. */
    Expression apply(Expression expression, Site site);

    /**
     * Where an expression stands.
     *
     * @param isCondition all that matters there is whether it is true, so that NULL and false are alike
     * @param notNull the columns that never hold NULL there
     */
    record Site(boolean isCondition, Predicate<ColumnRef> notNull) {
        boolean isNeverNull(Expression expression) {
            return Nulls.isNeverNull(expression, notNull);
        }

        Site asCondition(boolean condition) {
            return condition == isCondition ? this : new Site(condition, notNull);
        }
    }
}
