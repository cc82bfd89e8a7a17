package dev.troupe.optimizer.implement;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cheapest plan so far for one group under one requirement. Its cost bounds the rest of the search. */
final class Contest {
    private final Group group;
    private final Distribution required;
    private @Nullable Choice winner;

    Contest(Group group, Distribution required) {
        this.group = group;
        this.required = required;
    }

    Group group() {
        return group;
    }

    Distribution required() {
        return required;
    }

    /** Whether a plan that costs at least this much can still win. */
    boolean isOpenTo(double cost) {
        return winner == null || winner.defied() > 0 || cost < winner.cost();
    }

    boolean accepts(Distribution delivered) {
        return required.isSatisfiedBy(delivered, group);
    }

    void offer(Choice plan) {
        if ((winner == null || plan.isBetterThan(winner)) && accepts(plan.distribution())) {
            winner = plan;
        }
    }

    Choice winner() {
        return Objects.requireNonNull(winner, "Every group has a plan for any distribution");
    }

    /** The requirement in terms of the columns of an input that passes its distribution on; null if it lacks them. */
    @Nullable
    Distribution requiredOf(Group input) {
        if (required instanceof Distribution.Hashed(List<Expression> keys, int buckets)) {
            List<Expression> found = find(keys, input);
            return found.size() == keys.size() ? new Distribution.Hashed(found, buckets) : null;
        }
        if (required instanceof Distribution.Grouped(List<Expression> keys)) {
            List<Expression> found = find(keys, input);
            return found.isEmpty() ? null : new Distribution.Grouped(found);
        }
        return required;
    }

    private List<Expression> find(List<Expression> keys, Group input) {
        List<Expression> found = new ArrayList<>();
        for (Expression key : keys) {
            ColumnRef column = key instanceof ColumnRef wanted ? input.find(wanted, group) : null;
            if (column != null) {
                found.add(column);
            }
        }
        return found;
    }
}
