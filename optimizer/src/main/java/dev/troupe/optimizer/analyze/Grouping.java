package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.syntax.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The aggregation of one select list. The list, HAVING and ORDER BY are bound against the input as if there were no
 * groups, except that each aggregate function becomes a column here. Then {@link #lift} moves them above the groups.
 */
final class Grouping {
    private final Analysis analysis;
    private final Scope input;
    private final PlanBuilder rows;
    private final Set<ColumnRef> keys = new LinkedHashSet<>();
    private final Map<Expression, ColumnRef> computedKeys = new HashMap<>();
    private final Map<Expr, ColumnRef> keysAsWritten = new HashMap<>();
    private final Map<AggregateCall, ColumnRef> aggregates = new LinkedHashMap<>();
    private final Set<ColumnRef> computed = new HashSet<>();
    private final Map<Expression, ColumnRef> constantKeys = new HashMap<>();
    private @Nullable Subtotals subtotals;

    Grouping(Analyzed input, Analysis analysis) {
        this.analysis = analysis;
        this.input = input.scope();
        rows = new PlanBuilder(input.plan(), analysis);
    }

    Scope input() {
        return input;
    }

    boolean hasAggregates() {
        return !aggregates.isEmpty();
    }

    /** The key that groups by a column of the input, if any: itself, or a copy with its maps sorted. */
    @Nullable
    ColumnRef keyFor(ColumnRef column) {
        return keys.contains(column) ? column : computedKeys.get(column);
    }

    /** Whether the column is an aggregate or a key that is more than a column of the input. */
    boolean computes(ColumnRef column) {
        return computed.contains(column);
    }

    /** Whether the value is a key that holds maps, which are sorted into another column to be grouped by. */
    boolean sortsMapsOf(Expression value) {
        return MapKeys.holdsMap(value) && computedKeys.containsKey(value);
    }

    ColumnRef addKey(Expr written, Bound key, String name) {
        Expression value = key.value();
        ColumnRef known = constantKeys.getOrDefault(value, computedKey(value));
        if (known != null) {
            return known;
        }
        ColumnRef column = MapKeys.holdsMap(value)
                ? rows.define(
                        new Bound(MapKeys.sorted(value, analysis, key.origin()), key.subqueries(), key.origin()),
                        MapKeys.SORTED)
                : rows.column(key, name);
        keys.add(column);
        if (value.columns().isEmpty() && value.isDeterministic()) {
            // A constant stays itself above the groups, because some functions take only constants.
            constantKeys.put(value, column);
        } else if (!column.equals(value)) {
            computedKeys.put(value, column);
            keysAsWritten.put(written, column);
            computed.add(column);
        }
        return column;
    }

    /** Groups by each of these sets of the keys, in place of all keys. Even a constant key may then be NULL. */
    void useSets(List<Set<ColumnRef>> sets, Origin origin) {
        subtotals = new Subtotals(List.copyOf(keys), sets, analysis, origin);
        computedKeys.putAll(constantKeys);
    }

    /** The value of {@code grouping} or {@code grouping_id}, or null if there are no grouping sets. */
    @Nullable
    Expression describeSet(String function, List<Expression> arguments, Origin origin) {
        if (subtotals == null) {
            return null;
        }
        List<Expression> named = arguments.stream().map(this::replaceKeys).toList();
        return function.equals("grouping") ? subtotals.grouping(named, origin) : subtotals.groupingId(named, origin);
    }

    /** The columns that the aggregate functions read. */
    ColumnSet aggregated() {
        return ColumnSet.of(aggregates.keySet().stream()
                .flatMap(call -> call.expressions().stream())
                .toList());
    }

    /** The key that was written just like this. Subqueries and random values never bind to equal expressions twice. */
    @Nullable
    ColumnRef keyWrittenAs(Expr expression) {
        return keysAsWritten.isEmpty() ? null : keysAsWritten.get(expression);
    }

    /** The computed key that has this name, such as {@code (a + 1)}, if any. */
    @Nullable
    ColumnRef keyNamed(String name) {
        return keys.stream()
                .filter(key -> computes(key) && key.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    ColumnRef addAggregate(AggregateCall call, List<Subquery> subqueries, String name) {
        return aggregates.computeIfAbsent(call, _ -> {
            rows.prepare(new Bound(Literal.TRUE, subqueries, call.origin()));
            ColumnRef column = analysis.ids().column(name, call.type());
            analysis.facts()
                    .setNullable(column, AggregateLibrary.emptyResult(call).isNull());
            computed.add(column);
            return column;
        });
    }

    /** The expression in terms of keys and aggregates. */
    Bound lift(Bound bound) {
        Bound lifted = new Bound(
                replaceKeys(bound.value()),
                bound.subqueries().stream()
                        .map(subquery -> subquery.mapTest(this::replaceKeys))
                        .toList(),
                bound.origin());
        for (ColumnRef column : lifted.reads()) {
            if (input.has(column) && !keys.contains(column)) {
                throw new TroupeException(
                        ErrorCode.MISSING_AGGREGATION,
                        "`%s` is neither in GROUP BY nor inside an aggregate function.".formatted(nameOf(column)),
                        bound.origin());
            }
        }
        return lifted;
    }

    Plan plan() {
        List<Aggregation> aggregations = aggregates.entrySet().stream()
                .map(entry -> new Aggregation(entry.getValue(), entry.getKey()))
                .toList();
        return subtotals == null
                ? new Aggregate(rows.build(), List.copyOf(keys), aggregations)
                : subtotals.plan(rows.build(), aggregations);
    }

    private Expression replaceKeys(Expression value) {
        if (computedKeys.isEmpty()) {
            return value;
        }
        ColumnRef key = computedKey(value);
        return key != null ? key : value.mapChildren(this::replaceKeys);
    }

    /** The key that computes this value. The operands of a sum or a product may stand either way round. */
    private @Nullable ColumnRef computedKey(Expression value) {
        ColumnRef key = computedKeys.get(value);
        return key == null
                        && value instanceof Call call
                        && (call.function().equals("+") || call.function().equals("*"))
                ? computedKeys.get(call.withChildren(call.arguments().reversed()))
                : key;
    }

    private String nameOf(ColumnRef column) {
        return input.fields().stream()
                .filter(field -> field.column().equals(column))
                .findFirst()
                .map(Field::name)
                .orElse(column.name());
    }
}
