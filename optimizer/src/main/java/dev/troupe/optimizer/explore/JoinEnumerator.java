package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.switches.Named;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Puts the orders of a {@link JoinGraph} into the memo, with one group for each set of vertices.
 *
 * <p>Dynamic programming finds every bushy order without cross products. While that would take more joins than the
 * budget allows, the two parts with the smallest result are joined for good, and count as one from then on.
 */
final class JoinEnumerator {
    static final Named REORDER = new Named.Step("ReorderJoins");

    private static final int MOST_JOINS = 600;

    /** More parts than this exceed the budget even in a chain, the shape with the fewest orders. */
    private static final int MOST_PARTS = 15;

    /** A cross product of up to this many rows is worth a try although the graph does not force it. */
    private static final double TINY_PRODUCT = 16;

    private record Pair(long one, long other) {}

    private final JoinGraph graph;
    private final Memo memo;
    private final Map<Long, Group> groups = new HashMap<>();

    private JoinEnumerator(JoinGraph graph, Memo memo) {
        this.graph = graph;
        this.memo = memo;
    }

    /** Returns the group of the whole graph, given the group of each vertex. */
    static Group enumerate(JoinGraph graph, List<Group> vertices, Memo memo, boolean reorder) {
        JoinEnumerator enumerator = new JoinEnumerator(graph, memo);
        List<Long> parts = new ArrayList<>();
        for (Group vertex : vertices) {
            long set = 1L << parts.size();
            enumerator.groups.put(set, vertex);
            parts.add(set);
        }
        while (parts.size() > 1 && !reorder) {
            enumerator.joinInTurn(parts);
        }
        while (parts.size() > 1) {
            if (parts.size() <= MOST_PARTS) {
                enumerator.joinExhaustively(parts);
            }
            if (parts.size() > 1) {
                enumerator.joinGreedily(parts);
            }
        }
        return enumerator.group(parts.getFirst());
    }

    /** If the budget allows, replaces {@code parts} with the largest sets that they form without cross products. */
    private void joinExhaustively(List<Long> parts) {
        List<Pair> pairs = pairs(parts);
        for (Pair pair : pairs) {
            join(pair.one(), pair.other());
        }
        long taken = 0;
        for (Pair pair : pairs.reversed()) {
            long set = pair.one() | pair.other();
            if ((set & taken) == 0) {
                taken |= set;
                parts.removeIf(part -> JoinGraph.covers(set, part));
                parts.add(set);
            }
        }
    }

    /** All joins that are worth costing, those of fewer parts first; or none, if they are too many. */
    private List<Pair> pairs(List<Long> parts) {
        List<Pair> pairs = new ArrayList<>();
        long[][] bySize = new long[parts.size() + 1][];
        bySize[1] = toArray(parts);
        for (int size = 2; size <= parts.size(); size++) {
            Set<Long> sets = new LinkedHashSet<>();
            for (int smaller = 1; 2 * smaller <= size; smaller++) {
                for (long one : bySize[size - smaller]) {
                    for (long other : bySize[smaller]) {
                        if ((one & other) == 0
                                && (2 * smaller < size || one < other)
                                && (graph.connects(one, other) || (size == 2 && isTiny(one, other)))
                                && graph.isLegal(one, other)) {
                            pairs.add(new Pair(one, other));
                            sets.add(one | other);
                        }
                    }
                    if (pairs.size() > MOST_JOINS) {
                        return List.of();
                    }
                }
            }
            bySize[size] = toArray(sets);
        }
        return pairs;
    }

    private static long[] toArray(Collection<Long> sets) {
        return sets.stream().mapToLong(Long::longValue).toArray();
    }

    private boolean isTiny(long one, long other) {
        return group(one).rows() * group(other).rows() <= TINY_PRODUCT;
    }

    /** Joins the first two parts, in written order, that are connected; or else the first two that may be joined. */
    private void joinInTurn(List<Long> parts) {
        List<Pair> legal = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            for (int j = i + 1; j < parts.size(); j++) {
                if (graph.isLegal(parts.get(i), parts.get(j))) {
                    legal.add(new Pair(parts.get(i), parts.get(j)));
                }
            }
        }
        Pair chosen = legal.stream()
                .filter(pair -> graph.connects(pair.one(), pair.other()))
                .findFirst()
                .orElse(legal.getFirst());
        join(chosen.one(), chosen.other());
        parts.set(parts.indexOf(chosen.one()), chosen.one() | chosen.other());
        parts.remove(Long.valueOf(chosen.other()));
    }

    /** Joins the two parts with the smallest result, by a cross product only if no two are connected. */
    private void joinGreedily(List<Long> parts) {
        Pair best = null;
        boolean bestConnects = false;
        double fewest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < parts.size(); i++) {
            for (int j = i + 1; j < parts.size(); j++) {
                long one = parts.get(i);
                long other = parts.get(j);
                boolean connects = graph.connects(one, other);
                if ((connects || !bestConnects) && graph.isLegal(one, other)) {
                    double rows = connects
                            ? joined(one, other).rows()
                            : group(one).rows() * group(other).rows();
                    if (rows < fewest || connects != bestConnects) {
                        best = new Pair(one, other);
                        bestConnects = connects;
                        fewest = rows;
                    }
                }
            }
        }
        Pair chosen = Objects.requireNonNull(best, "The order as written always leaves a legal join");
        joined(chosen.one(), chosen.other());
        parts.removeAll(List.of(chosen.one(), chosen.other()));
        parts.add(chosen.one() | chosen.other());
    }

    private Group joined(long one, long other) {
        Group known = groups.get(one | other);
        return known != null ? known : join(one, other);
    }

    /** Adds the join of two sets to the group of their union. */
    private Group join(long one, long other) {
        long set = one | other;
        JoinGraph.Edge edge = graph.edgeBetween(one, other);
        Alternative alternative = edge == null
                ? inner(one, other)
                : JoinGraph.covers(other, edge.right()) ? along(edge, one, other) : along(edge, other, one);
        Group group = groups.get(set);
        if (group == null) {
            group = memo.group(alternative, columnsOf(alternative, set, ColumnSet.EMPTY));
            groups.put(set, group);
        } else {
            group.add(alternative);
        }
        return group;
    }

    private Alternative inner(long left, long right) {
        List<Operator.JoinKey> keys = new ArrayList<>();
        for (JoinGraph.EqualColumns columns : graph.classes()) {
            if ((columns.vertices() & left) != 0 && (columns.vertices() & right) != 0) {
                keys.add(new Operator.JoinKey(columns.in(left), columns.in(right), false));
            }
        }
        List<Expression> rest = new ArrayList<>();
        for (JoinGraph.Conjunct conjunct : graph.conjuncts()) {
            if (JoinGraph.completes(left, right, conjunct.needs())) {
                Operator.JoinKey key = conjunct.key();
                if (key != null && (conjunct.needs() & left) == conjunct.leftNeeds()) {
                    keys.add(key);
                } else if (key != null && (conjunct.needs() & right) == conjunct.leftNeeds()) {
                    keys.add(JoinCondition.flipped(key));
                } else {
                    rest.add(conjunct.predicate());
                }
            }
        }
        Expression residual = rest.isEmpty() ? Literal.TRUE : And.of(rest);
        return Alternative.join(JoinKind.Simple.INNER, keys, residual, group(left), group(right));
    }

    /** The join of an edge, below a filter of the conjuncts that waited for it. */
    private Alternative along(JoinGraph.Edge edge, long left, long right) {
        Alternative join = edge.condition().between(group(left), group(right));
        List<Expression> waiting = new ArrayList<>();
        for (JoinGraph.Conjunct conjunct : graph.conjuncts()) {
            if (JoinGraph.completes(left, right, conjunct.needs())) {
                waiting.add(conjunct.predicate());
            }
        }
        if (waiting.isEmpty()) {
            return join;
        }
        Group unfiltered = memo.group(join, columnsOf(join, left | right, ColumnSet.of(waiting)));
        return new Alternative(new Logical.Whole(new Operator.Filter(And.of(waiting))), unfiltered);
    }

    private List<ColumnRef> columnsOf(Alternative alternative, long set, ColumnSet alsoNeeded) {
        List<ColumnRef> columns = new ArrayList<>();
        for (Group input : alternative.inputs()) {
            columns.addAll(input.columns());
        }
        if (alternative.operator() instanceof Logical.Join join && join.kind() instanceof JoinKind.Mark mark) {
            columns.add(mark.column());
        }
        columns.removeIf(column -> !alsoNeeded.contains(column) && !graph.isNeededAbove(column, set));
        return columns;
    }

    private Group group(long set) {
        return Objects.requireNonNull(groups.get(set));
    }
}
