package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The grouping sets of one aggregation. Each row is repeated for each set, with NULL for the keys that the set lacks
 * and with the set's {@code grouping_id()} as one more key.
 */
final class Subtotals {
    private final Analysis analysis;
    private final List<ColumnRef> keys;
    private final List<Long> setIds;
    private final ColumnRef id;

    Subtotals(List<ColumnRef> keys, List<Set<ColumnRef>> sets, Analysis analysis, Origin origin) {
        if (keys.size() > Long.SIZE) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED, "Grouping sets can have at most " + Long.SIZE + " keys.", origin);
        }
        this.analysis = analysis;
        this.keys = keys;
        setIds = sets.stream()
                .map(set -> keys.stream()
                        .filter(key -> !set.contains(key))
                        .mapToLong(this::bit)
                        .sum())
                .toList();
        id = analysis.ids().column("grouping_id", Primitive.BIGINT);
        analysis.facts().setNullable(id, false);
        analysis.facts().padWithNulls(keys);
    }

    /** {@code grouping(key)}: 1 in the rows of the sets that lack the key. */
    Expression grouping(List<Expression> arguments, Origin origin) {
        if (arguments.size() != 1 || !(arguments.getFirst() instanceof ColumnRef key && keys.contains(key))) {
            throw new TroupeException(ErrorCode.INVALID_QUERY, "`grouping` takes one of the keys of GROUP BY.", origin);
        }
        List<Literal> lacking = setIds.stream()
                .filter(set -> (set & bit(key)) != 0)
                .distinct()
                .map(Subtotals::bigint)
                .toList();
        Literal zero = new Literal(0L, Primitive.TINYINT);
        return lacking.isEmpty()
                ? zero
                : new Case(List.of(new Case.When(new InList(id, lacking), new Literal(1L, Primitive.TINYINT))), zero);
    }

    Expression groupingId(List<Expression> arguments, Origin origin) {
        if (!arguments.isEmpty() && !arguments.equals(keys)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "`grouping_id` takes no arguments, or all keys of GROUP BY in their order.",
                    origin);
        }
        return id;
    }

    /** The groups of all sets. Their keys keep their ids, so it is the columns of {@code rows} that get new ones. */
    Plan plan(Plan rows, List<Aggregation> aggregations) {
        if (keys.isEmpty() && setIds.size() == 1) {
            return Project.extend(new Aggregate(rows, keys, aggregations), List.of(new Assignment(id, bigint(0))));
        }
        Map<ColumnRef, ColumnRef> below = new HashMap<>();
        keys.forEach(key -> below.put(key, analysis.ids().copy(key)));
        List<ColumnRef> read = ColumnSet.of(aggregations.stream()
                        .flatMap(each -> each.call().expressions().stream())
                        .toList())
                .select(rows.output());
        Map<ColumnRef, ColumnRef> copies = new LinkedHashMap<>();
        read.forEach(column -> copies.put(column, analysis.ids().copy(column)));
        // A set that is listed twice returns its groups twice.
        boolean repeats = Set.copyOf(setIds).size() < setIds.size();
        List<ColumnRef> groupKeys = new ArrayList<>(keys);
        groupKeys.addAll(repeats ? List.of(id, analysis.ids().column("grouping_set", Primitive.BIGINT)) : List.of(id));
        List<List<Expression>> projections = new ArrayList<>();
        for (long set : setIds) {
            List<Expression> row = new ArrayList<>();
            keys.forEach(key -> row.add((set & bit(key)) == 0 ? key.substitute(below) : Literal.nullOf(key.type())));
            row.addAll(repeats ? List.of(bigint(set), bigint(projections.size())) : List.of(bigint(set)));
            read.forEach(column -> row.add(column.substitute(below)));
            projections.add(List.copyOf(row));
        }
        return new Aggregate(
                new Expand(
                        Plans.rename(rows, below),
                        Stream.concat(groupKeys.stream(), copies.values().stream())
                                .toList(),
                        List.copyOf(projections)),
                List.copyOf(groupKeys),
                aggregations.stream()
                        .map(each -> new Aggregation(
                                each.column(), each.call().mapExpressions(value -> value.substitute(copies))))
                        .toList());
    }

    private long bit(ColumnRef key) {
        return 1L << (keys.size() - 1 - keys.indexOf(key));
    }

    private static Literal bigint(long value) {
        return new Literal(value, Primitive.BIGINT);
    }
}
