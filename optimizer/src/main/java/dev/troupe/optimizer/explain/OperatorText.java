package dev.troupe.optimizer.explain;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.SortKey;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Describes one operator in one line. */
final class OperatorText {
    private final ColumnNames names;

    OperatorText(ColumnNames names) {
        this.names = names;
    }

    String of(Operator operator) {
        return switch (operator) {
            case Operator.TableScan scan -> scan(scan);
            case Operator.Constants constants -> "Values [" + columns(constants.columns()) + "]";
            case Operator.ExchangeRead read -> "Read stage " + read.stage();
            case Operator.Filter filter -> "Filter " + sql(filter.predicate());
            case Operator.Project project ->
                "Project "
                        + list(
                                project.assignments().stream()
                                        .filter(each -> !each.isIdentity())
                                        .toList(),
                                this::assignment);
            case Operator.Explode explode -> (explode.outer() ? "Explode outer " : "Explode ") + sql(explode.array());
            case Operator.Expand expand ->
                "Expand [" + columns(expand.columns()) + "] from "
                        + list(expand.projections(), row -> "[" + list(row, this::sql) + "]");
            case Operator.MapPartitions map -> "Map partitions " + sql(map.call());
            case Operator.HashJoin join -> join(join);
            case Operator.HashAggregate aggregate -> aggregate(aggregate);
            case Operator.GroupingSets sets ->
                aggregate(new Operator.HashAggregate(Operator.Phase.COMPLETE, sets.keys(), sets.aggregations()))
                        + " in sets "
                        + list(sets.sets(), set -> "(" + columns(Operator.GroupingSets.columnsOf(set)) + ")");
            case Operator.UnionAll union -> "Union [" + columns(union.columns()) + "]";
            case Operator.Sort sort -> "Sort by " + list(sort.keys(), this::sortKey);
            case Operator.TopN top ->
                "Top " + range(top.count(), top.offset()) + " by " + list(top.keys(), this::sortKey)
                        + clause(" per ", columns(top.partitionBy()));
            case Operator.Window window ->
                "Window "
                        + list(
                                window.calls(),
                                call -> definition(
                                        call.column(), call.function().text(names)))
                        + clause(" by ", list(window.orderBy(), this::sortKey))
                        + clause(" per ", columns(window.partitionBy()));
            case Operator.Limit limit -> "Limit " + range(limit.count(), limit.offset());
            case Operator.Write _ -> "Write";
        };
    }

    String columns(List<ColumnRef> columns) {
        return list(columns, names);
    }

    private String scan(Operator.TableScan scan) {
        return "Scan " + scan.table() + " [" + columns(scan.columns()) + "]"
                + condition(" where ", scan.filter())
                + clause(
                        ", ",
                        list(
                                scan.dynamicFilters(),
                                target -> "filter " + target.filterId() + " on " + sql(target.column())));
    }

    private String join(Operator.HashJoin join) {
        String kind = switch (join.kind()) {
            case JoinKind.Simple simple ->
                simple.name().charAt(0) + lowerCase(simple).substring(1) + " join";
            case JoinKind.Single _ -> "Single join";
            case JoinKind.Mark(ColumnRef column, Expression test) ->
                "Mark join " + sql(column) + " := any(" + sql(test) + ")";
        };
        List<Comparison> equalities = join.keys().stream()
                .map(key -> new Comparison(
                        key.nullSafe() ? Comparison.Operator.NOT_DISTINCT : Comparison.Operator.EQUAL,
                        key.left(),
                        key.right()))
                .toList();
        String filters = list(join.dynamicFilters(), source -> {
            Operator.JoinKey key = join.keys().get(source.key());
            return "filter " + source.filterId() + " of " + sql(join.buildKey(key));
        });
        return kind
                + condition(" on ", And.of(equalities))
                + condition(" where ", join.residual())
                + (join.strategy() == Operator.Strategy.LOCAL
                        ? ""
                        : ", " + lowerCase(join.strategy()).replace('_', ' '))
                + (join.buildLeft() ? ", builds left" : ", builds right")
                + clause(", makes ", filters);
    }

    private String aggregate(Operator.HashAggregate aggregate) {
        String name = switch (aggregate.phase()) {
            case COMPLETE -> "Aggregate";
            case PARTIAL -> "Partial aggregate";
            case FINAL -> "Final aggregate";
        };
        String calls = list(
                aggregate.aggregations(),
                each -> aggregate.phase() == Operator.Phase.FINAL
                        ? sql(each.column())
                        : definition(each.column(), ExpressionText.of(each.call(), names)));
        return name + clause(" ", calls) + clause(" by ", columns(aggregate.keys()));
    }

    private String assignment(Assignment assignment) {
        return definition(assignment.column(), sql(assignment.value()));
    }

    /** A column that is named after its value needs no more than the name. */
    private String definition(ColumnRef column, String value) {
        String name = names.apply(column);
        return name.equals(value) ? name : name + " := " + value;
    }

    private String sortKey(SortKey key) {
        String nulls = key.nullsFirst() == key.ascending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return sql(key.column()) + (key.ascending() ? "" : " DESC") + nulls;
    }

    private String condition(String lead, Expression predicate) {
        return predicate.equals(Literal.TRUE) ? "" : lead + sql(predicate);
    }

    private String sql(Expression expression) {
        return ExpressionText.of(expression, names);
    }

    private static String range(long count, long offset) {
        return (count == Long.MAX_VALUE ? "all" : Long.toString(count)) + (offset == 0 ? "" : " after " + offset);
    }

    private static String clause(String lead, String text) {
        return text.isEmpty() ? "" : lead + text;
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
