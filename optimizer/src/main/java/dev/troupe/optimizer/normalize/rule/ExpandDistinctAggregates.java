package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Computes any mix of DISTINCT and plain aggregates in two levels. Each row is copied once for each list of DISTINCT
 * arguments, and once for the plain calls, with a tag that says which copy it is. The first level removes duplicates and
 * finishes the plain calls; the second finishes the others, and picks up the one result of each plain call.
 * <pre>
 * Aggregate([count(DISTINCT x), sum(y)] by [k], a)  →
 *   Aggregate([count(x) FILTER tag = 1, min(s) FILTER tag = 0] by [k],
 *     Aggregate([s := sum(y) FILTER tag = 0] by [k, tag, x],
 *       Expand([k, 0, NULL, y], [k, 1, x, NULL], a)))
 * </pre>
 */
public final class ExpandDistinctAggregates implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (plan instanceof Aggregate aggregate
                && aggregate.aggregations().stream()
                        .anyMatch(each -> each.call().distinct())) {
            return new Expansion(context.ids()).rewrite(aggregate);
        }
        return plan;
    }

    @Override
    public boolean isOptional() {
        return false;
    }

    private static final class Expansion {
        private final Ids ids;
        private final ColumnRef tag;
        private final List<Assignment> filters = new ArrayList<>();

        /** For each copy of a row, its tag and the columns that it fills; all others but the keys are NULL. */
        private final List<Map<ColumnRef, Expression>> copies = new ArrayList<>();

        private final List<ColumnRef> distinctColumns = new ArrayList<>();
        private final List<Aggregation> firstLevel = new ArrayList<>();
        private final List<Aggregation> secondLevel = new ArrayList<>();
        private final List<Assignment> defaults = new ArrayList<>();

        Expansion(Ids ids) {
            this.ids = ids;
            this.tag = ids.column("tag", Primitive.INT);
        }

        Plan rewrite(Aggregate aggregate) {
            List<Aggregation> plain = new ArrayList<>();
            Map<Object, List<Aggregation>> groups = new LinkedHashMap<>();
            for (Aggregation aggregation : aggregate.aggregations()) {
                List<Expression> read = aggregation.call().expressions();
                Object group = read.stream().allMatch(Expression::isDeterministic) ? read : aggregation.column();
                (aggregation.call().distinct() ? groups.computeIfAbsent(group, _ -> new ArrayList<>()) : plain)
                        .add(aggregation);
            }
            if (!plain.isEmpty()) {
                addPlain(plain);
            }
            groups.values().forEach(this::addDistinct);

            List<ColumnRef> keys = aggregate.keys();
            List<ColumnRef> firstKeys = Stream.of(keys, List.of(tag), distinctColumns)
                    .flatMap(List::stream)
                    .toList();
            Plan expanded = expand(Project.extend(aggregate.input(), filters), keys);
            // A copy that fails its filter has no tag. It is needed only where nothing else would found its group.
            if (!filters.isEmpty() && (keys.isEmpty() || !plain.isEmpty())) {
                expanded = new Filter(expanded, new Not(new IsNull(tag)));
            }
            Plan first = new Aggregate(expanded, firstKeys, List.copyOf(firstLevel));
            return Project.extend(new Aggregate(first, keys, List.copyOf(secondLevel)), defaults);
        }

        private void addPlain(List<Aggregation> aggregations) {
            Literal number = nextTag();
            Expression mine = Comparison.equal(tag, number);
            Map<ColumnRef, Expression> copy = new LinkedHashMap<>(Map.of(tag, number));
            Map<ColumnRef, ColumnRef> names = new HashMap<>();
            for (Aggregation aggregation : aggregations) {
                for (Expression read : aggregation.call().expressions()) {
                    read.forEachColumn(column -> copy.put(names.computeIfAbsent(column, ids::copy), column));
                }
                AggregateCall call = aggregation.call().mapExpressions(read -> read.substitute(names));
                ColumnRef result = ids.copy(aggregation.column());
                firstLevel.add(SplitDistinctAggregate.over(
                        new Aggregation(result, call), call.arguments(), And.of(List.of(mine, call.filter()))));

                // With no keys and no rows the first level has no group, and a count must still be 0.
                Literal empty = AggregateLibrary.emptyResult(call);
                ColumnRef picked = empty.isNull() ? aggregation.column() : ids.copy(aggregation.column());
                secondLevel.add(new Aggregation(
                        picked, new AggregateCall("min", List.of(result), false, mine, call.type(), call.origin())));
                if (!empty.isNull()) {
                    defaults.add(new Assignment(aggregation.column(), new Coalesce(List.of(picked, empty))));
                }
            }
            copies.add(copy);
        }

        private void addDistinct(List<Aggregation> aggregations) {
            AggregateCall call = aggregations.getFirst().call();
            Expression passes = call.filter();
            if (!Expressions.isTrivial(passes)) {
                filters.add(new Assignment(ids.column("passes", Primitive.BOOLEAN), passes));
                passes = filters.getLast().column();
            }
            Literal number = nextTag();
            Map<ColumnRef, Expression> copy = new LinkedHashMap<>(Map.of(tag, onlyIf(passes, number)));
            List<ColumnRef> values = new ArrayList<>();
            for (Expression argument : call.arguments()) {
                values.add(ids.column(argument instanceof ColumnRef column ? column.name() : "value", argument.type()));
                copy.put(values.getLast(), onlyIf(passes, argument));
            }
            aggregations.forEach(
                    each -> secondLevel.add(SplitDistinctAggregate.over(each, values, Comparison.equal(tag, number))));
            distinctColumns.addAll(values);
            copies.add(copy);
        }

        /** The expansion defines the key columns anew, so those of its input get other ids. */
        private Plan expand(Plan input, List<ColumnRef> keys) {
            Map<ColumnRef, ColumnRef> sources = new HashMap<>();
            keys.forEach(key -> sources.put(key, ids.copy(key)));
            Set<ColumnRef> columns = new LinkedHashSet<>(keys);
            copies.forEach(copy -> columns.addAll(copy.keySet()));
            List<List<Expression>> projections = copies.stream()
                    .map(copy -> columns.stream()
                            .map(column -> sources.containsKey(column)
                                    ? column
                                    : copy.getOrDefault(column, Literal.nullOf(column.type())))
                            .map(value -> value.substitute(sources))
                            .toList())
                    .toList();
            return new Expand(Plans.rename(input, sources), List.copyOf(columns), projections);
        }

        private Literal nextTag() {
            return new Literal((long) copies.size(), Primitive.INT);
        }

        private static Expression onlyIf(Expression condition, Expression value) {
            return condition.equals(Literal.TRUE)
                    ? value
                    : new Case(List.of(new Case.When(condition, value)), Literal.nullOf(value.type()));
        }
    }
}
