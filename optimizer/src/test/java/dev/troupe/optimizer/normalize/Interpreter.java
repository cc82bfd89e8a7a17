package dev.troupe.optimizer.normalize;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The meaning of a logical plan, as plainly as it can be put: row by row, with nested loops, and a subquery run for
 * each outer row. A row maps columns to values, and includes those of the outer queries.
 */
final class Interpreter {
    private final Map<Integer, List<List<Literal>>> shared = new HashMap<>();
    private final Map<Expression, Literal> computed = new HashMap<>();

    private final PlanProperties properties = new PlanProperties();
    private final Set<Plan> ran = Collections.newSetFromMap(new IdentityHashMap<>());

    static List<List<Literal>> run(Query query) {
        return new Interpreter()
                .rows(query.plan(), Map.of()).stream()
                        .map(row -> pick(row, query.output()))
                        .toList();
    }

    private List<Map<ColumnRef, Literal>> rows(Plan plan, Map<ColumnRef, Literal> outer) {
        return switch (plan) {
            case Scan scan ->
                ((SmallTables.SmallTable) scan.table())
                        .rows().stream()
                                .map(row -> with(
                                        outer,
                                        scan.output(),
                                        scan.ordinals().stream().map(row::get).toList()))
                                .toList();
            case Rows rows ->
                rows.rows().stream()
                        .map(row -> with(outer, rows.output(), values(row, outer)))
                        .toList();
            case Filter filter ->
                rows(filter.input(), outer).stream()
                        .filter(row -> holds(filter.predicate(), row))
                        .toList();
            case Project project ->
                rows(project.input(), outer).stream()
                        .map(row -> with(
                                outer,
                                project.output(),
                                values(
                                        project.assignments().stream()
                                                .map(Assignment::value)
                                                .toList(),
                                        row)))
                        .toList();
            case Expand expand ->
                rows(expand.input(), outer).stream()
                        .flatMap(row -> expand.projections().stream()
                                .map(each -> with(outer, expand.output(), values(each, row))))
                        .toList();
            case Aggregate aggregate -> aggregate(aggregate, outer);
            case Join join -> {
                var right = rows(join.right(), outer);
                yield join(join, join.kind(), join.condition(), outer, _ -> right);
            }
            case DependentJoin join -> {
                runUncorrelatedParts(join.right());
                yield join(join, join.kind(), join.condition(), outer, row -> rows(join.right(), row));
            }
            case Union union ->
                IntStream.range(0, union.branches().size())
                        .boxed()
                        .flatMap(i -> rows(union.branches().get(i), outer).stream()
                                .map(row -> with(
                                        outer,
                                        union.output(),
                                        pick(row, union.sources().get(i)))))
                        .toList();
            case Window _, Explode _, MapPartitions _ ->
                throw new AssertionError("The queries here have no windows or generators");
            case Sort sort ->
                rows(sort.input(), outer).stream().sorted(order(sort.keys())).toList();
            case TopN top ->
                groups(rows(top.input(), outer), top.partitionBy()).values().stream()
                        .flatMap(group -> group.stream()
                                .sorted(order(top.keys()))
                                .skip(top.offset())
                                .limit(top.count()))
                        .toList();
            case Limit limit ->
                rows(limit.input(), outer).stream()
                        .skip(limit.offset())
                        .limit(limit.count())
                        .toList();
            case Share share -> {
                shared.put(
                        share.id(),
                        rows(share.producer(), outer).stream()
                                .map(row -> pick(row, share.columns()))
                                .toList());
                yield rows(share.body(), outer);
            }
            case SharedRead read ->
                shared.get(read.id()).stream()
                        .map(row -> with(outer, read.output(), row))
                        .toList();
        };
    }

    /** As in Spark, what reads no outer column runs once, and may fail, even if there is no outer row. */
    private void runUncorrelatedParts(Plan plan) {
        if (!properties.free(plan).isEmpty()) {
            plan.inputs().forEach(this::runUncorrelatedParts);
        } else if (ran.add(plan)) {
            rows(plan, Map.of());
        }
    }

    private List<Map<ColumnRef, Literal>> join(
            Plan join,
            JoinKind kind,
            Expression condition,
            Map<ColumnRef, Literal> outer,
            Function<Map<ColumnRef, Literal>, List<Map<ColumnRef, Literal>>> rightRows) {
        List<ColumnRef> rightColumns = join.inputs().getLast().output();
        List<Map<ColumnRef, Literal>> result = new ArrayList<>();
        Set<List<Literal>> matched = new HashSet<>();
        for (var left : rows(join.inputs().getFirst(), outer)) {
            var matches = rightRows.apply(left).stream()
                    .map(right -> with(left, rightColumns, pick(right, rightColumns)))
                    .filter(pair -> holds(condition, pair))
                    .toList();
            matches.forEach(pair -> matched.add(pick(pair, rightColumns)));
            var orPadded = matches.isEmpty() ? List.of(padded(left, rightColumns)) : matches;
            result.addAll(
                    switch (kind) {
                        case JoinKind.Single _
                        when matches.size() > 1 ->
                            throw new TroupeException(ErrorCode.SCALAR_SUBQUERY_TOO_MANY_ROWS, "Two rows.");
                        case JoinKind.Single _ -> orPadded;
                        case JoinKind.Mark mark -> {
                            List<Literal> tests = matches.stream()
                                    .map(pair -> value(mark.test(), pair))
                                    .toList();
                            Literal any = tests.contains(Literal.TRUE)
                                    ? Literal.TRUE
                                    : tests.stream()
                                            .filter(Literal::isNull)
                                            .findAny()
                                            .orElse(Literal.FALSE);
                            yield List.of(with(left, List.of(mark.column()), List.of(any)));
                        }
                        case JoinKind.Simple simple ->
                            switch (simple) {
                                case INNER, RIGHT -> matches;
                                case LEFT, FULL -> orPadded;
                                case SEMI, ANTI ->
                                    matches.isEmpty() == (simple == JoinKind.Simple.ANTI) ? List.of(left) : List.of();
                            };
                    });
        }
        if (kind == JoinKind.Simple.RIGHT || kind == JoinKind.Simple.FULL) {
            rightRows.apply(outer).stream()
                    .filter(right -> !matched.contains(pick(right, rightColumns)))
                    .forEach(right ->
                            result.add(padded(right, join.inputs().getFirst().output())));
        }
        return result;
    }

    private List<Map<ColumnRef, Literal>> aggregate(Aggregate aggregate, Map<ColumnRef, Literal> outer) {
        var groups = groups(rows(aggregate.input(), outer), aggregate.keys());
        if (aggregate.keys().isEmpty()) {
            groups.putIfAbsent(List.of(), List.of());
        }
        List<Map<ColumnRef, Literal>> result = new ArrayList<>();
        groups.forEach((key, group) -> {
            List<Literal> values = new ArrayList<>(key);
            aggregate.aggregations().forEach(each -> values.add(aggregate(each.call(), group)));
            result.add(with(outer, aggregate.output(), values));
        });
        return result;
    }

    private Literal aggregate(AggregateCall call, List<Map<ColumnRef, Literal>> group) {
        Stream<List<Literal>> all = group.stream()
                .filter(row -> holds(call.filter(), row))
                .map(row -> values(call.arguments(), row))
                .filter(arguments -> arguments.stream().noneMatch(Literal::isNull));
        List<List<Literal>> inputs = (call.distinct() ? all.distinct() : all).toList();
        Stream<Object> first =
                inputs.stream().map(arguments -> arguments.getFirst().value());
        Optional<Object> value = switch (call.function()) {
            case "count" -> Optional.of((long) inputs.size());
            case "sum" -> first.reduce((one, other) -> (long) one + (long) other);
            case "min" -> first.min(Values::compare);
            case "max" -> first.max(Values::compare);
            default -> throw new AssertionError(call.function());
        };
        return new Literal(value.orElse(null), call.type());
    }

    private boolean holds(Expression predicate, Map<ColumnRef, Literal> row) {
        if (predicate instanceof Tentative tentative) {
            try {
                return holds(tentative.predicate(), row);
            } catch (TroupeException _) {
                return true;
            }
        }
        return predicate instanceof And and
                ? and.terms().stream().allMatch(term -> holds(term, row))
                : value(predicate, row).equals(Literal.TRUE);
    }

    private List<Literal> values(List<Expression> expressions, Map<ColumnRef, Literal> row) {
        return expressions.stream().map(expression -> value(expression, row)).toList();
    }

    private Literal value(Expression expression, Map<ColumnRef, Literal> row) {
        Expression constant = expression.substitute(row);
        return constant instanceof Literal literal ? literal : computed.computeIfAbsent(constant, Evaluator::fold);
    }

    private static Map<List<Literal>, List<Map<ColumnRef, Literal>>> groups(
            List<Map<ColumnRef, Literal>> rows, List<ColumnRef> keys) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> pick(row, keys), LinkedHashMap::new, Collectors.toList()));
    }

    private static Comparator<Map<ColumnRef, Literal>> order(List<SortKey> keys) {
        Comparator<Map<ColumnRef, Literal>> order = (_, _) -> 0;
        for (SortKey key : keys) {
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> values = key.ascending() ? ascending : ascending.reversed();
            order = order.thenComparing(
                    row -> row.get(key.column()).value(),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }

    private static Map<ColumnRef, Literal> padded(Map<ColumnRef, Literal> row, List<ColumnRef> columns) {
        return with(
                row,
                columns,
                columns.stream().map(column -> Literal.nullOf(column.type())).toList());
    }

    private static Map<ColumnRef, Literal> with(
            Map<ColumnRef, Literal> row, List<ColumnRef> columns, List<Literal> values) {
        Map<ColumnRef, Literal> extended = new HashMap<>(row);
        for (int i = 0; i < columns.size(); i++) {
            extended.put(columns.get(i), values.get(i));
        }
        return extended;
    }

    private static List<Literal> pick(Map<ColumnRef, Literal> row, List<ColumnRef> columns) {
        return columns.stream()
                .map(column -> Objects.requireNonNull(row.get(column), column::name))
                .toList();
    }
}
