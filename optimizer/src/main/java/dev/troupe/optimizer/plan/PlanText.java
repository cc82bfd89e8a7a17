package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a logical plan one operator a line, inputs indented. A name that several columns have gets each one's id. */
public final class PlanText {
    private static final int MOST_ROWS = 5;

    private final Map<String, Set<ColumnRef>> columnsByName = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    private PlanText() {}

    public static String of(Plan plan) {
        PlanText writer = new PlanText();
        writer.collectNames(plan);
        writer.write(plan, 0);
        return writer.text.toString();
    }

    private void collectNames(Plan plan) {
        plan.inputs().forEach(this::collectNames);
        for (ColumnRef column : plan.output()) {
            columnsByName.computeIfAbsent(column.name(), _ -> new HashSet<>()).add(column);
        }
    }

    private void write(Plan plan, int depth) {
        text.repeat("  ", depth).append(line(plan)).append('\n');
        plan.inputs().forEach(input -> write(input, depth + 1));
    }

    private String line(Plan plan) {
        return switch (plan) {
            case Scan scan -> "Scan " + scan.table().name() + " " + list(scan.output(), this::name);
            case Rows rows -> "Rows " + list(rows.output(), this::name) + " " + rows(rows.rows());
            case Filter filter -> "Filter " + sql(filter.predicate());
            case Project project -> "Project " + list(project.assignments(), this::assignment);
            case Explode explode ->
                (explode.outer() ? "Explode outer " : "Explode ")
                        + assignment(new Assignment(explode.element(), explode.array()));
            case MapPartitions map ->
                "MapPartitions " + assignment(new Assignment(map.result(), map.call())) + " by " + name(map.place())
                        + " per " + name(map.partition());
            case Expand expand -> "Expand " + list(expand.output(), this::name) + " " + rows(expand.projections());
            case Aggregate aggregate ->
                "Aggregate " + list(aggregate.aggregations(), this::aggregation) + clause("by", aggregate.keys());
            case Join join -> "Join " + join(join.kind(), join.condition());
            case DependentJoin join -> "DependentJoin " + join(join.kind(), join.condition());
            case Union union ->
                "Union " + list(union.output(), this::name) + " from "
                        + list(union.sources(), columns -> list(columns, this::name));
            case Window window ->
                "Window "
                        + list(
                                window.calls(),
                                call -> name(call.column()) + " := "
                                        + call.function().text(this::name)) + " "
                        + list(window.orderBy(), this::sortKey) + clause("per", window.partitionBy());
            case Sort sort
            when sort.keys().isEmpty() ->
                ("Repartition " + list(sort.arrangement().keys(), ColumnRef::name)).strip();
            case Sort sort ->
                (sort.arrangement().equals(Arrangement.ONE) ? "Sort " : "Sort partitions ")
                        + list(sort.keys(), this::sortKey);
            case TopN top ->
                "TopN " + range(top.count(), top.offset()) + " " + list(top.keys(), this::sortKey)
                        + clause("per", top.partitionBy());
            case Limit limit -> "Limit " + range(limit.count(), limit.offset());
            case Share share -> "Share " + share.id() + " " + list(share.columns(), this::name);
            case SharedRead read -> "SharedRead " + read.id() + " " + list(read.output(), this::name);
        };
    }

    private String join(JoinKind kind, Expression condition) {
        String what = switch (kind) {
            case JoinKind.Simple simple -> simple.name();
            case JoinKind.Single _ -> "SINGLE";
            case JoinKind.Mark(ColumnRef column, Expression test) -> "MARK [" + name(column) + " := " + sql(test) + "]";
        };
        return condition.equals(Literal.TRUE) ? what : what + " on " + sql(condition);
    }

    private String rows(List<List<Expression>> rows) {
        String shown = list(rows.subList(0, Math.min(rows.size(), MOST_ROWS)), row -> list(row, this::sql));
        return rows.size() > MOST_ROWS ? shown + " and " + (rows.size() - MOST_ROWS) + " more" : shown;
    }

    private String assignment(Assignment assignment) {
        return name(assignment.column()) + (assignment.isIdentity() ? "" : " := " + sql(assignment.value()));
    }

    private String aggregation(Aggregation aggregation) {
        return name(aggregation.column()) + " := " + ExpressionText.of(aggregation.call(), this::name);
    }

    private String sortKey(SortKey key) {
        String nulls = key.nullsFirst() == key.ascending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return name(key.column()) + (key.ascending() ? "" : " DESC") + nulls;
    }

    private String clause(String word, List<ColumnRef> columns) {
        return columns.isEmpty() ? "" : " " + word + " " + list(columns, this::name);
    }

    private String sql(Expression expression) {
        return ExpressionText.of(expression, this::name);
    }

    private String name(ColumnRef column) {
        boolean shared = columnsByName.getOrDefault(column.name(), Set.of()).size() > 1;
        return shared ? column.name() + "#" + column.id() : column.name();
    }

    private static String range(long count, long offset) {
        return (count == Long.MAX_VALUE ? "ALL" : Long.toString(count)) + (offset == 0 ? "" : " offset " + offset);
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", ", "[", "]"));
    }
}
