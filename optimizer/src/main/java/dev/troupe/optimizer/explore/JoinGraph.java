package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tree of joins as a hypergraph. A set of vertices is a bit mask, and stands for one relation: those vertices joined,
 * with every conjunct and edge applied that needs no others. Conflicts between joins are folded into what each needs.
 *
 * @param conjuncts of inner joins and filters, in the order in which the query evaluates them
 * @param needed the columns that are read above the tree
 * @param readers for each column that a conjunct or an edge reads, the vertices that those need
 */
record JoinGraph(
        List<Plan> vertices,
        List<EqualColumns> classes,
        List<Conjunct> conjuncts,
        List<Edge> edges,
        ColumnSet needed,
        Map<ColumnRef, Long> readers) {

    /** Columns of different vertices that inner joins make equal. Any two parts of them are joined by one key. */
    record EqualColumns(long vertices, Map<Integer, ColumnRef> byVertex) {
        /** The column that speaks for all those in {@code set}. */
        ColumnRef in(long set) {
            return Objects.requireNonNull(byVertex.get(Long.numberOfTrailingZeros(set & vertices)));
        }
    }

    /**
     * A predicate that is applied as soon as the vertices that it {@code needs} are joined.
     *
     * @param key the same as a hash key, if it may be one between inputs that have {@code leftNeeds} and the rest
     */
    record Conjunct(Expression predicate, long needs, Operator.@Nullable JoinKey key, long leftNeeds) {}

    /**
     * A join other than an inner one, of the vertex {@code right} to any set that has all of {@code left}.
     *
     * @param reach the vertices that may be joined to {@code right} before that, and itself
     */
    record Edge(JoinCondition condition, long left, long right, long reach) {
        long needs() {
            return left | right;
        }
    }

    static boolean covers(long set, long part) {
        return (part & ~set) == 0;
    }

    /** Whether joining two sets is what brings {@code needs} together. */
    static boolean completes(long one, long other, long needs) {
        return covers(one | other, needs) && !covers(one, needs) && !covers(other, needs);
    }

    /** Whether two disjoint, legal sets may be joined: nothing slips into the right side of an edge before its time. */
    boolean isLegal(long one, long other) {
        long set = one | other;
        for (Edge edge : edges) {
            if ((set & edge.right()) != 0 && !covers(set, edge.needs()) && !covers(edge.reach(), set)) {
                return false;
            }
        }
        return true;
    }

    /** The edge that joins two sets, or null if an inner join does. */
    @Nullable
    Edge edgeBetween(long one, long other) {
        for (Edge edge : edges) {
            if (completes(one, other, edge.needs())) {
                return edge;
            }
        }
        return null;
    }

    /** Whether joining two sets is more than a cross product. */
    boolean connects(long one, long other) {
        for (EqualColumns columns : classes) {
            if ((columns.vertices() & one) != 0 && (columns.vertices() & other) != 0) {
                return true;
            }
        }
        for (Conjunct conjunct : conjuncts) {
            if (completes(one, other, conjunct.needs())) {
                return true;
            }
        }
        return edgeBetween(one, other) != null;
    }

    /** Whether a column of {@code set} is read after the set has been joined. */
    boolean isNeededAbove(ColumnRef column, long set) {
        if (needed.contains(column) || !covers(set, readers.getOrDefault(column, 0L))) {
            return true;
        }
        for (EqualColumns columns : classes) {
            if ((columns.vertices() & set) != 0
                    && !covers(set, columns.vertices())
                    && columns.in(set).equals(column)) {
                return true;
            }
        }
        return false;
    }

    ColumnSet columnsNeededOf(int vertex) {
        List<ColumnRef> columns = new ArrayList<>(vertices.get(vertex).output());
        columns.removeIf(column -> !isNeededAbove(column, 1L << vertex));
        return ColumnSet.of(columns);
    }
}
