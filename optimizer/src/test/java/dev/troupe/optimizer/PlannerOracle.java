package dev.troupe.optimizer;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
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
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a logical plan means, by nested loops in the order in which it is written. Values are longs, and a row maps
 * columns to them. The only function is {@code div}, which throws {@link ArithmeticException} for a divisor of 0.
 */
final class PlannerOracle {
    private final Map<Integer, List<List<Long>>> shared = new HashMap<>();

    static List<List<Long>> run(Query query) {
        return values(new PlannerOracle().rows(query.plan()), query.output());
    }

    private List<Map<ColumnRef, Long>> rows(Plan plan) {
        return switch (plan) {
            case Scan scan -> named(((ClaimingTable) scan.table()).rows(), scan.output());
            case Rows rows -> expand(List.of(Map.of()), rows.output(), rows.rows());
            case Filter filter -> filter(rows(filter.input()), filter.predicate());
            case Project project -> project(rows(project.input()), project.assignments());
            case Expand expand -> expand(rows(expand.input()), expand.output(), expand.projections());
            case Aggregate aggregate -> {
                Map<ColumnRef, Expression> terms = new HashMap<>();
                aggregate.aggregations().forEach(each -> terms.put(each.column(), counted(each.call())));
                yield sum(rows(aggregate.input()), aggregate.keys(), terms);
            }
            case Join join -> join(join.kind(), rows(join.left()), rows(join.right()), join.condition());
            case Union union ->
                union(union.branches().stream().map(this::rows).toList(), union.output(), union.sources());
            case Sort sort -> top(rows(sort.input()), List.of(), sort.keys(), Long.MAX_VALUE, 0);
            case TopN top -> top(rows(top.input()), top.partitionBy(), top.keys(), top.count(), top.offset());
            case Limit limit -> top(rows(limit.input()), List.of(), List.of(), limit.count(), limit.offset());
            case Share share -> {
                shared.put(share.id(), values(rows(share.producer()), share.columns()));
                yield rows(share.body());
            }
            case SharedRead read -> named(shared.get(read.id()), read.output());
            case DependentJoin _, Explode _, Window _, MapPartitions _ -> throw new IllegalArgumentException();
        };
    }

    /** What a row adds to a call of {@code count}. */
    static Expression counted(AggregateCall call) {
        return new Not(new IsNull(call.arguments().getFirst()));
    }

    static List<Map<ColumnRef, Long>> named(List<List<Long>> rows, List<ColumnRef> columns) {
        return rows.stream()
                .map(values -> {
                    Map<ColumnRef, Long> row = new HashMap<>();
                    IntStream.range(0, columns.size()).forEach(i -> row.put(columns.get(i), values.get(i)));
                    return row;
                })
                .toList();
    }

    static List<List<Long>> values(List<Map<ColumnRef, Long>> rows, List<? extends Expression> expressions) {
        return rows.stream().map(row -> values(row, expressions)).toList();
    }

    static List<Long> values(Map<ColumnRef, Long> row, List<? extends Expression> expressions) {
        return expressions.stream().map(expression -> value(expression, row)).toList();
    }

    static List<Map<ColumnRef, Long>> filter(List<Map<ColumnRef, Long>> rows, Expression predicate) {
        return rows.stream().filter(row -> holds(predicate, row)).toList();
    }

    /** As in a filter, each conjunct sees only the rows for which those before it are true. */
    private static boolean holds(Expression predicate, Map<ColumnRef, Long> row) {
        return And.conjuncts(predicate).stream().allMatch(conjunct -> is(1, value(conjunct, row)));
    }

    static List<Map<ColumnRef, Long>> project(List<Map<ColumnRef, Long>> rows, List<Assignment> assignments) {
        return expand(
                rows,
                assignments.stream().map(Assignment::column).toList(),
                List.of(assignments.stream().map(Assignment::value).toList()));
    }

    static List<Map<ColumnRef, Long>> expand(
            List<Map<ColumnRef, Long>> rows, List<ColumnRef> columns, List<List<Expression>> projections) {
        return named(
                rows.stream()
                        .flatMap(row -> projections.stream().map(each -> values(row, each)))
                        .toList(),
                columns);
    }

    static List<Map<ColumnRef, Long>> union(
            List<List<Map<ColumnRef, Long>>> inputs, List<ColumnRef> columns, List<List<ColumnRef>> sources) {
        List<List<Long>> all = new ArrayList<>();
        IntStream.range(0, inputs.size()).forEach(i -> all.addAll(values(inputs.get(i), sources.get(i))));
        return named(all, columns);
    }

    static List<Map<ColumnRef, Long>> sum(
            List<Map<ColumnRef, Long>> rows, List<ColumnRef> keys, Map<ColumnRef, Expression> terms) {
        List<Map<ColumnRef, Long>> result = new ArrayList<>();
        groups(rows, keys).forEach((key, group) -> {
            Map<ColumnRef, Long> total = named(List.of(key), keys).getFirst();
            terms.forEach((column, term) -> total.put(
                    column,
                    group.stream()
                            .map(row -> value(term, row))
                            .filter(Objects::nonNull)
                            .mapToLong(Long::longValue)
                            .sum()));
            result.add(total);
        });
        return result;
    }

    static List<Map<ColumnRef, Long>> top(
            List<Map<ColumnRef, Long>> rows, List<ColumnRef> partitionBy, List<SortKey> keys, long count, long offset) {
        Comparator<Map<ColumnRef, Long>> order = (_, _) -> 0;
        for (SortKey key : keys) {
            order = order.thenComparing(row -> row.get(key.column()), Comparator.nullsFirst(Long::compare));
        }
        List<Map<ColumnRef, Long>> result = new ArrayList<>();
        for (List<Map<ColumnRef, Long>> group : groups(rows, partitionBy).values()) {
            group.stream().sorted(order).skip(offset).limit(count).forEach(result::add);
        }
        return result;
    }

    private static Map<List<Long>, List<Map<ColumnRef, Long>>> groups(
            List<Map<ColumnRef, Long>> rows, List<ColumnRef> keys) {
        return keys.isEmpty()
                ? Map.of(List.of(), rows)
                : rows.stream().collect(Collectors.groupingBy(row -> values(row, keys)));
    }

    /** A padded row lacks the other side's columns, which {@link #value} takes for NULL. */
    static List<Map<ColumnRef, Long>> join(
            JoinKind kind, List<Map<ColumnRef, Long>> left, List<Map<ColumnRef, Long>> right, Expression condition) {
        List<Map<ColumnRef, Long>> result = new ArrayList<>();
        BitSet matchedRight = new BitSet();
        for (Map<ColumnRef, Long> row : left) {
            List<Map<ColumnRef, Long>> matches = new ArrayList<>();
            for (int i = 0; i < right.size(); i++) {
                Map<ColumnRef, Long> pair = new HashMap<>(row);
                pair.putAll(right.get(i));
                if (holds(condition, pair)) {
                    matches.add(pair);
                    matchedRight.set(i);
                }
            }
            result.addAll(outcome(kind, row, matches));
        }
        if (kind == JoinKind.Simple.FULL) {
            IntStream.range(0, right.size()).filter(i -> !matchedRight.get(i)).forEach(i -> result.add(right.get(i)));
        }
        return result;
    }

    private static List<Map<ColumnRef, Long>> outcome(
            JoinKind kind, Map<ColumnRef, Long> row, List<Map<ColumnRef, Long>> matches) {
        return switch (kind) {
            case JoinKind.Simple.INNER -> matches;
            case JoinKind.Simple.LEFT, JoinKind.Simple.FULL -> matches.isEmpty() ? List.of(row) : matches;
            case JoinKind.Simple.SEMI -> matches.isEmpty() ? List.of() : List.of(row);
            case JoinKind.Simple.ANTI -> matches.isEmpty() ? List.of(row) : List.of();
            case JoinKind.Simple.RIGHT -> throw new IllegalArgumentException();
            case JoinKind.Single _ -> {
                if (matches.size() > 1) {
                    throw new ArithmeticException("More than one row");
                }
                yield outcome(JoinKind.Simple.LEFT, row, matches);
            }
            case JoinKind.Mark(ColumnRef column, Expression test) -> {
                Map<ColumnRef, Long> marked = new HashMap<>(row);
                marked.put(column, decide(1, matches, match -> value(test, match)));
                yield List.of(marked);
            }
        };
    }

    static Long value(Expression expression, Map<ColumnRef, Long> row) {
        return switch (expression) {
            case ColumnRef column -> row.get(column);
            case Literal literal -> (Long) literal.value();
            case And(List<Expression> terms) -> decide(0, terms, term -> value(term, row));
            case Or(List<Expression> terms) -> decide(1, terms, term -> value(term, row));
            case IsNull(Expression value) -> truth(value(value, row) == null);
            case Coalesce(List<Expression> values) ->
                values(row, values).stream()
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
            case Comparison comparison
            when comparison.operator() == Comparison.Operator.NOT_DISTINCT ->
                truth(Objects.equals(value(comparison.left(), row), value(comparison.right(), row)));
            default -> {
                List<Long> operands = values(row, expression.children());
                yield operands.contains(null) ? null : strict(expression, operands.getFirst(), operands.getLast());
            }
        };
    }

    private static Long strict(Expression expression, long first, long last) {
        return switch (expression) {
            case Not _ -> 1 - first;
            case Call call when call.function().equals("div") -> first / last;
            case Comparison comparison when comparison.operator() == Comparison.Operator.EQUAL -> truth(first == last);
            case Comparison comparison when comparison.operator() == Comparison.Operator.LESS -> truth(first < last);
            default -> throw new IllegalArgumentException(expression.toString());
        };
    }

    /** Three-valued OR if 1 decides, and AND if 0 does. It stops at the first item that decides. */
    private static <T> Long decide(long decisive, List<T> items, Function<T, Long> truth) {
        Long result = 1 - decisive;
        for (T item : items) {
            Long value = truth.apply(item);
            if (is(decisive, value)) {
                return value;
            }
            result = value == null ? null : result;
        }
        return result;
    }

    private static boolean is(long wanted, Long value) {
        return value != null && value == wanted;
    }

    private static Long truth(boolean value) {
        return value ? 1L : 0L;
    }
}
