package dev.troupe.optimizer.normalize.share;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether two plans are the same but for the ids of the columns that they define. */
final class PlanMatch {
    private final Map<ColumnRef, ColumnRef> names = new HashMap<>();

    private PlanMatch() {}

    static boolean areSame(Plan one, Plan other) {
        return new PlanMatch().match(one, other);
    }

    /** Of the operator alone. Operators that are the same have the same hash. */
    static int hash(Plan plan) {
        int hash = plan instanceof Scan scan
                ? scan.table().name().hashCode()
                : plan.getClass().getName().hashCode();
        for (Expression expression : Plans.expressions(plan)) {
            hash = 31 * hash + hash(expression);
        }
        return hash;
    }

    private static int hash(Expression expression) {
        int hash = expression instanceof Literal literal
                ? Objects.hashCode(literal.value())
                : expression.getClass().getName().hashCode();
        for (Expression child : expression.children()) {
            hash = 31 * hash + hash(child);
        }
        return hash;
    }

    private boolean match(Plan one, Plan other) {
        List<Plan> inputs = one.inputs();
        List<ColumnRef> defined = Plans.defined(one);
        List<ColumnRef> theirs = Plans.defined(other);
        if (one.getClass() != other.getClass()
                || inputs.size() != other.inputs().size()
                || defined.size() != theirs.size()) {
            return false;
        }
        for (int i = 0; i < inputs.size(); i++) {
            if (!match(inputs.get(i), other.inputs().get(i))) {
                return false;
            }
        }
        for (int i = 0; i < defined.size(); i++) {
            if (!defined.get(i).type().equals(theirs.get(i).type())) {
                return false;
            }
            names.put(theirs.get(i), defined.get(i));
        }
        return Plans.renameOperator(other.withInputs(inputs), names).equals(one)
                && (Plans.isDeterministic(one) || drawAlike(Plans.expressions(one), Plans.expressions(other)));
    }

    private static @Nullable Origin originIfRandom(Expression expression) {
        return switch (expression) {
            case Call call when !call.traits().deterministic() -> call.origin();
            case UserCall call when !call.function().deterministic() -> call.origin();
            default -> null;
        };
    }

    /** Equal random calls are the same only if they were written once, in a relation that is named twice. */
    @SuppressWarnings("ReferenceEquality") // All origins are equal.
    private static boolean drawAlike(List<Expression> some, List<Expression> others) {
        for (int i = 0; i < some.size(); i++) {
            Origin origin = originIfRandom(some.get(i));
            if (origin != null && (origin == Origin.UNKNOWN || origin != originIfRandom(others.get(i)))) {
                return false;
            }
            if (!drawAlike(some.get(i).children(), others.get(i).children())) {
                return false;
            }
        }
        return true;
    }
}
