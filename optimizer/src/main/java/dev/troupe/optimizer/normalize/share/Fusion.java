package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One plan that has the rows of several, which scan and join the same tables under different filters.
 *
 * @param isBalanced whether wherever one member has a filter of its own, all have. Otherwise a fused join could be far
 *     larger than any member's
 */
record Fusion(Plan plan, List<Member> members, boolean isBalanced) {

    /**
     * How one of the plans is found again in the fused one.
     *
     * @param names for its columns, those of the fused plan
     * @param conjuncts true of exactly its rows
     */
    record Member(Map<ColumnRef, ColumnRef> names, List<Expression> conjuncts) {
        Expression translate(Expression expression) {
            return expression.substitute(names);
        }

        private Member and(Member other) {
            Map<ColumnRef, ColumnRef> both = new HashMap<>(names);
            both.putAll(other.names);
            return new Member(both, Expressions.concat(conjuncts, other.conjuncts));
        }
    }

    /** The plans' expressions must be safe, since each will see the rows of the others. */
    static Optional<Fusion> of(List<Plan> plans) {
        List<Plan> inputs = plans.stream()
                .map(plan -> plan instanceof Filter filter ? filter.input() : plan)
                .toList();
        Optional<Fusion> below = inputs.getFirst() instanceof Scan first ? scans(first.table(), inputs) : joins(inputs);
        return below.map(fusion -> fusion.filtered(plans));
    }

    private static Optional<Fusion> scans(Table table, List<Plan> plans) {
        Map<Integer, ColumnRef> columns = new LinkedHashMap<>();
        List<Member> members = new ArrayList<>();
        for (Plan plan : plans) {
            if (!(plan instanceof Scan scan && scan.table().equals(table))) {
                return Optional.empty();
            }
            Map<ColumnRef, ColumnRef> names = new HashMap<>();
            for (int i = 0; i < scan.output().size(); i++) {
                ColumnRef column = scan.output().get(i);
                names.put(column, columns.computeIfAbsent(scan.ordinals().get(i), _ -> column));
            }
            members.add(new Member(names, List.of()));
        }
        return Optional.of(new Fusion(
                new Scan(table, List.copyOf(columns.values()), List.copyOf(columns.keySet())), members, true));
    }

    private static Optional<Fusion> joins(List<Plan> plans) {
        if (!plans.stream().allMatch(plan -> plan instanceof Join join && join.kind() == JoinKind.Simple.INNER)) {
            return Optional.empty();
        }
        List<Join> joins = plans.stream().map(Join.class::cast).toList();
        return of(joins.stream().map(Join::left).toList())
                .flatMap(left ->
                        of(joins.stream().map(Join::right).toList()).flatMap(right -> joined(joins, left, right)));
    }

    private static Optional<Fusion> joined(List<Join> joins, Fusion left, Fusion right) {
        List<Member> members = new ArrayList<>();
        Set<Expression> conditions = new HashSet<>();
        for (int i = 0; i < joins.size(); i++) {
            members.add(left.members.get(i).and(right.members.get(i)));
            conditions.add(members.getLast().translate(joins.get(i).condition()));
        }
        return conditions.size() == 1 && left.isBalanced && right.isBalanced
                ? Optional.of(new Fusion(
                        new Join(
                                JoinKind.Simple.INNER,
                                left.plan,
                                right.plan,
                                conditions.iterator().next()),
                        members,
                        true))
                : Optional.empty();
    }

    private Fusion filtered(List<Plan> plans) {
        List<List<Expression>> filters = new ArrayList<>();
        for (int i = 0; i < plans.size(); i++) {
            filters.add(
                    plans.get(i) instanceof Filter filter
                            ? And.conjuncts(members.get(i).translate(filter.predicate()))
                            : List.of());
        }
        AnyOf any = AnyOf.of(filters);
        List<Member> narrowed = new ArrayList<>();
        for (int i = 0; i < plans.size(); i++) {
            narrowed.add(members.get(i).and(new Member(Map.of(), any.own().get(i))));
        }
        return new Fusion(
                Filter.of(plan, any.conjuncts()),
                narrowed,
                any.own().stream().map(List::isEmpty).distinct().count() == 1);
    }
}
