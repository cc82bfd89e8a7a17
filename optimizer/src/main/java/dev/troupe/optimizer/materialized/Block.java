package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A tree of filters, projections and inner joins, flattened: some leaves, and conjuncts over the leaves' own columns. */
final class Block {
    /** Writing out a chain of projections can double an expression at each link. */
    private static final int MOST_NODES = 1000;

    private final List<Plan> leaves = new ArrayList<>();
    private final List<Expression> conjuncts = new ArrayList<>();
    private final Map<ColumnRef, Expression> definitions = new HashMap<>();
    private boolean tooLarge;

    private Block() {}

    /** Empty if its expressions would be too large. */
    static Optional<Block> of(Plan root) {
        Block block = new Block();
        block.add(root);
        return block.tooLarge ? Optional.empty() : Optional.of(block);
    }

    /** Whether the operator dissolves in a block, rather than being a leaf. */
    static boolean absorbs(Plan plan) {
        return (plan instanceof Filter
                        || plan instanceof Project
                        || (plan instanceof Join join && join.kind() == JoinKind.Simple.INNER))
                && Plans.isDeterministic(plan);
    }

    List<Plan> leaves() {
        return leaves;
    }

    /** Each stands after its guards. */
    List<Expression> conjuncts() {
        return conjuncts;
    }

    /** An expression over the block's output, as one over its leaves. */
    Expression expand(Expression expression) {
        return expression.substitute(definitions);
    }

    private void add(Plan plan) {
        if (!absorbs(plan)) {
            leaves.add(plan);
            return;
        }
        plan.inputs().forEach(this::add);
        if (plan instanceof Project project) {
            project.definitions().forEach((column, value) -> {
                Expression expanded = expand(value);
                tooLarge |= spend(expanded, MOST_NODES) < 0;
                definitions.put(column, expanded);
            });
        } else {
            Plans.expressions(plan).forEach(predicate -> conjuncts.addAll(And.conjuncts(expand(predicate))));
        }
    }

    /** What is left of {@code budget} after one for each node. It stops counting below zero. */
    private static int spend(Expression expression, int budget) {
        int left = budget - 1;
        for (Expression child : expression.children()) {
            left = left < 0 ? left : spend(child, left);
        }
        return left;
    }
}
