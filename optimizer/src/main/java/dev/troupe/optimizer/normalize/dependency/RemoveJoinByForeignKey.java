package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Lineage;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Constraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Removes a join with a table of which only the key is read, where a foreign key promises each row one match.
 * <pre>Join(o.customer = c.id, orders, customers[id])  →  Project([id := customer], Filter(customer IS NOT NULL, orders))</pre>
 */
public final class RemoveJoinByForeignKey implements Rule {

    /**
     * A scan that could be the parent.
     *
     * @param others what is left of the join's input without it
     */
    private record Parent(Scan scan, Expression filter, Optional<Plan> others) {}

    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Join join) || !join.condition().isDeterministic()) {
            return plan;
        }
        boolean inner = join.kind() == JoinKind.Simple.INNER;
        if (!inner && join.kind() != JoinKind.Simple.SEMI && join.kind() != JoinKind.Simple.ANTI) {
            return plan;
        }
        for (int side = inner ? 0 : 1; side < 2; side++) {
            for (Parent parent : parents(join.inputs().get(side), inner)) {
                Optional<Plan> removed = remove(join, parent, join.inputs().get(1 - side), context.properties());
                if (removed.isPresent()) {
                    return removed.get();
                }
            }
        }
        return plan;
    }

    /** A FROM list may have put the parent into a product with other tables, where {@code deep} looks for it too. */
    private static List<Parent> parents(Plan plan, boolean deep) {
        if (plan instanceof Scan scan && !scan.table().constraints().isEmpty()) {
            return List.of(new Parent(scan, Literal.TRUE, Optional.empty()));
        }
        if (plan instanceof Filter(Scan scan, Expression predicate)
                && !scan.table().constraints().isEmpty()
                && predicate.isDeterministic()) {
            return List.of(new Parent(scan, predicate, Optional.empty()));
        }
        List<Parent> parents = new ArrayList<>();
        if (deep
                && plan instanceof Join join
                && join.kind() == JoinKind.Simple.INNER
                && join.condition().equals(Literal.TRUE)) {
            for (int side = 0; side < 2; side++) {
                Plan other = join.inputs().get(1 - side);
                for (Parent parent : parents(join.inputs().get(side), true)) {
                    Plan others = parent.others()
                            .map(rest -> join.withInputs(List.of(rest, other)))
                            .orElse(other);
                    parents.add(new Parent(parent.scan(), parent.filter(), Optional.of(others)));
                }
            }
        }
        return parents;
    }

    private static Optional<Plan> remove(Join join, Parent parent, Plan child, PlanProperties properties) {
        Map<ColumnRef, ColumnRef> references = new LinkedHashMap<>();
        List<Expression> rest = new ArrayList<>(And.conjuncts(parent.filter()));
        for (Expression conjunct : And.conjuncts(join.condition())) {
            if (Expressions.equalityFrom(properties.output(parent.scan()), conjunct)
                                    .orElse(null)
                            instanceof Comparison(var operator, ColumnRef key, ColumnRef reference)
                    && operator == Comparison.Operator.EQUAL
                    && Dependencies.hasOneForm(key.type())
                    && properties.output(child).contains(reference)
                    && !references.containsKey(key)) {
                references.put(key, reference);
            } else {
                rest.add(conjunct);
            }
        }
        if (references.isEmpty()
                || references.size() < parent.scan().output().size()
                || !isForeignKey(references, parent.scan(), child, properties)) {
            return Optional.empty();
        }
        List<IsNull> missing = references.values().stream().map(IsNull::new).toList();
        if (join.kind() == JoinKind.Simple.ANTI) {
            return rest.isEmpty() ? Optional.of(new Filter(child, Or.of(missing))) : Optional.empty();
        }
        Plan matched = Project.extend(
                Filter.of(child, missing.stream().map(Not::new).toList()),
                Assignment.zip(List.copyOf(references.keySet()), List.copyOf(references.values())));
        return Optional.of(parent.others()
                .<Plan>map(others -> new Join(JoinKind.Simple.INNER, matched, others, And.of(rest)))
                .orElseGet(() -> Filter.of(matched, rest)));
    }

    /** Whether the references all come from one scan, and pair with the keys exactly as a constraint of its table does. */
    private static boolean isForeignKey(
            Map<ColumnRef, ColumnRef> references, Scan parent, Plan child, PlanProperties properties) {
        Map<Integer, Integer> pairs = new HashMap<>();
        Set<Scan> scans = new HashSet<>();
        references.forEach((key, reference) -> Lineage.of(reference, child, properties)
                .ifPresent(source -> {
                    scans.add(source.scan());
                    pairs.put(parent.ordinals().get(parent.output().indexOf(key)), source.ordinal());
                }));
        return scans.size() == 1
                && pairs.size() == references.size()
                && scans.iterator().next().table().constraints().stream()
                        .anyMatch(constraint -> constraint instanceof Constraint.ForeignKey key
                                && parent.table()
                                        .version()
                                        .filter(version -> version.id().equals(key.parent()))
                                        .isPresent()
                                && key.columns().size() == pairs.size()
                                && key.columns()
                                        .equals(key.parentColumns().stream()
                                                .map(pairs::get)
                                                .toList()));
    }
}
