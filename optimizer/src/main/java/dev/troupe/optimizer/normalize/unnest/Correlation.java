package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The steps that deal with the pending conjuncts of one subquery, whatever operator stands above them. */
final class Correlation {
    private final OuterQuery outer;
    private final Ids ids;

    /** Rows in which {@code keys} decide which outer rows ask about a row. */
    record Partitioned(Lifted rows, List<ColumnRef> keys) {}

    Correlation(OuterQuery outer, Ids ids) {
        this.outer = outer;
        this.ids = ids;
    }

    Map<ColumnRef, ColumnRef> equivalents(Lifted lifted) {
        return lifted.equivalents(outer.columns());
    }

    /** Applies the pending conjuncts, by a join with the domain. */
    Lifted bind(Lifted lifted) {
        if (lifted.bound()) {
            return lifted;
        }
        OuterQuery.Domain domain = outer.domain();
        Plan joined = new Join(
                JoinKind.Simple.INNER,
                domain.plan(),
                lifted.plan(),
                And.of(lifted.pending()).substitute(domain.columns()));
        return Lifted.bound(joined, domain.columns()).orderedBy(lifted.order());
    }

    /**
     * Makes sure that each outer column in {@code read} has an equivalent.
     *
     * @param safe whether what reads them may see rows that no outer row asks about
     */
    Lifted provide(Lifted lifted, ColumnSet read, boolean safe) {
        return safe && covers(lifted, read) ? lifted : bind(lifted);
    }

    /** Applies the conjuncts that can do without the outer row, and leaves the others pending. */
    Lifted filter(Lifted input, List<Expression> conjuncts) {
        Lifted current = input;
        List<Expression> applied = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            boolean unguarded = current.pending().isEmpty() || Expressions.isSafe(conjunct);
            if (current.bound() || (unguarded && covers(current, conjunct.columns()))) {
                applied.add(conjunct.substitute(equivalents(current)));
            } else {
                current = new Lifted(
                        input.plan(), Expressions.concat(current.pending(), List.of(conjunct)), false, List.of());
            }
        }
        return current.over(Filter.of(input.plan(), applied)).orderedBy(input.order());
    }

    /**
     * Extends the keys of a grouping so that no group mixes the rows of different outer values. An equality with the
     * outer query only needs its inner operand as a key; any other conjunct needs the domain.
     */
    Partitioned partition(Lifted input, List<ColumnRef> groupKeys) {
        Set<ColumnRef> keys = new LinkedHashSet<>(groupKeys);
        List<Assignment> computed = new ArrayList<>();
        List<Expression> pending = new ArrayList<>();
        for (Expression conjunct : input.pending()) {
            ColumnSet inner = conjunct.columns().minus(outer.columns());
            if (!conjunct.isDeterministic()) {
                return partition(bind(input), groupKeys);
            }
            if (ColumnSet.of(keys).containsAll(inner)) {
                pending.add(conjunct);
                continue;
            }
            Comparison equality = Expressions.equalityFrom(inner, conjunct).orElse(null);
            if (equality == null || (equality.left().canFail() && !pending.isEmpty())) {
                return partition(bind(input), groupKeys);
            }
            ColumnRef key = equality.left() instanceof ColumnRef column
                    ? column
                    : ids.column("key", equality.left().type());
            keys.add(key);
            computed.add(new Assignment(key, equality.left()));
            pending.add(new Comparison(equality.operator(), equality.right(), key));
        }
        Lifted keyed =
                new Lifted(Project.extend(input.plan(), computed), List.copyOf(pending), input.bound(), input.order());
        return new Partitioned(keyed, List.copyOf(keys));
    }

    private boolean covers(Lifted lifted, ColumnSet read) {
        ColumnSet needed = read.intersect(outer.columns());
        return needed.isEmpty() || ColumnSet.of(equivalents(lifted).keySet()).containsAll(needed);
    }
}
