package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Flattens a tree of joins into a {@link JoinGraph}, and detects the conflicts that limit their order.
 *
 * <p>Inner joins commute with each other, and with left, semi, anti, mark and single joins on their left side. Those
 * keep their right input as one vertex, and whatever reads its columns, or the mark, waits for the join. Left joins
 * also associate, where the upper one rejects the rows that the lower one pads. A full join, and a join whose condition
 * is not deterministic, stay as written and are one vertex.
 *
 * <p>Whatever can fail waits for all that the query evaluates before it.
 */
final class JoinGraphBuilder {
    private final List<Plan> vertices = new ArrayList<>();
    private final Map<ColumnRef, Integer> owners = new HashMap<>();
    private final List<Set<ColumnRef>> classes = new ArrayList<>();
    private final List<JoinGraph.Conjunct> conjuncts = new ArrayList<>();
    private final List<JoinGraph.Edge> edges = new ArrayList<>();
    private final Map<ColumnRef, Long> readers = new HashMap<>();

    /** The vertices that each conjunct and edge so far ties together. */
    private final List<Long> ties = new ArrayList<>();

    /** A mask has room for 64 vertices. The joins of a larger tree that do not fit become graphs of their own. */
    private int joinsLeft = Long.SIZE - 1;

    private JoinGraphBuilder() {}

    /** Whether a graph can start at this node. */
    static boolean isReorderable(Plan plan) {
        return switch (plan) {
            case Join join ->
                join.kind() != JoinKind.Simple.FULL
                        && join.condition().isDeterministic()
                        && !(join.kind() instanceof JoinKind.Mark mark
                                && !mark.test().isDeterministic());
            case Filter filter ->
                isReorderable(filter.input()) && filter.predicate().isDeterministic();
            case Project project ->
                project.assignments().stream().allMatch(Assignment::isIdentity) && isReorderable(project.input());
            default -> false;
        };
    }

    static JoinGraph build(Plan plan, ColumnSet needed) {
        JoinGraphBuilder builder = new JoinGraphBuilder();
        builder.flatten(plan);
        List<JoinGraph.EqualColumns> classes = new ArrayList<>();
        for (Set<ColumnRef> members : builder.classes) {
            classes.add(builder.onePerVertex(members));
        }
        return new JoinGraph(builder.vertices, classes, builder.conjuncts, builder.edges, needed, builder.readers);
    }

    /** Adds a subtree, and returns its vertices. */
    private long flatten(Plan plan) {
        if (joinsLeft == 0 || !isReorderable(plan)) {
            return addVertex(plan);
        }
        if (plan instanceof Join join) {
            return join.kind() == JoinKind.Simple.INNER ? flattenInner(join) : flattenOther(join);
        }
        long tree = flatten(plan.inputs().getFirst());
        if (plan instanceof Filter filter) {
            addConjuncts(filter.predicate(), tree);
        }
        return tree;
    }

    private long flattenInner(Join join) {
        joinsLeft--;
        long tree = flatten(join.left()) | flatten(join.right());
        addConjuncts(join.condition(), tree);
        return tree;
    }

    private long flattenOther(Join join) {
        if (join.kind() == JoinKind.Simple.LEFT
                && join.right() instanceof Join nested
                && nested.kind() == JoinKind.Simple.LEFT
                && isReorderable(nested)
                && JoinCondition.of(nested).isAssociative()
                && !join.condition()
                        .columns()
                        .intersects(ColumnSet.of(nested.right().output()))) {
            Join first = new Join(join.kind(), join.left(), nested.left(), join.condition());
            return flattenOther(new Join(nested.kind(), first, nested.right(), nested.condition()));
        }
        joinsLeft--;
        long tree = flatten(join.left());
        long right = addVertex(join.right());
        addEdge(JoinCondition.of(join), tree, right);
        if (join.kind() instanceof JoinKind.Mark mark) {
            owners.put(mark.column(), Long.numberOfTrailingZeros(right));
        }
        return tree | right;
    }

    private long addVertex(Plan plan) {
        for (ColumnRef column : plan.output()) {
            owners.put(column, vertices.size());
        }
        vertices.add(plan);
        return 1L << (vertices.size() - 1);
    }

    private void addEdge(JoinCondition condition, long tree, long right) {
        List<Expression> expressions = condition.expressions();
        long read = ownersOf(expressions) & tree;
        long left;
        if (read == 0 || condition.canFail()) {
            left = tree;
        } else if (condition.isAssociative() && isRightOfLeftJoin(read)) {
            left = read;
            edges.replaceAll(edge -> (edge.reach() & read) == 0
                    ? edge
                    : new JoinGraph.Edge(edge.condition(), edge.left(), edge.right(), edge.reach() | right));
        } else {
            left = withEdges(read);
        }
        edges.add(new JoinGraph.Edge(condition, left, right, right));
        addReader(expressions, left | right);
    }

    private boolean isRightOfLeftJoin(long set) {
        return edges.stream()
                .anyMatch(edge -> edge.right() == set && edge.condition().kind() == JoinKind.Simple.LEFT);
    }

    private void addConjuncts(Expression predicate, long tree) {
        for (Expression conjunct : And.conjuncts(predicate)) {
            long read = withEdges(ownersOf(List.of(conjunct)));
            if (conjunct instanceof Comparison(Comparison.Operator operator, ColumnRef one, ColumnRef other)
                    && operator == Comparison.Operator.EQUAL
                    && Long.bitCount(read) == 2
                    && edges.stream().noneMatch(edge -> (edge.right() & read) != 0)) {
                equate(one, other);
                ties.add(read);
            } else {
                Expression safer = JoinCondition.withoutOverflow(conjunct);
                Expression chosen = asKey(conjunct) == null && asKey(safer) != null ? safer : conjunct;
                addConjunct(chosen, read == 0 || chosen.canFail() ? tree : read);
            }
        }
    }

    private void addConjunct(Expression predicate, long needs) {
        if (Long.bitCount(needs) == 1) {
            filterVertex(Long.numberOfTrailingZeros(needs), predicate);
            return;
        }
        JoinGraph.Conjunct conjunct =
                Objects.requireNonNullElse(asKey(predicate), new JoinGraph.Conjunct(predicate, needs, null, 0));
        conjuncts.add(conjunct);
        addReader(List.of(predicate), conjunct.needs());
    }

    /** The conjunct of an equality whose sides need different vertices; otherwise null. */
    private JoinGraph.@Nullable Conjunct asKey(Expression predicate) {
        Operator.JoinKey key = JoinCondition.asKey(predicate);
        long left = key == null ? 0 : needsOfKey(key.left());
        long right = key == null ? 0 : needsOfKey(key.right());
        return left != 0 && right != 0 && (left & right) == 0
                ? new JoinGraph.Conjunct(predicate, left | right, key, left)
                : null;
    }

    /** A side of an equality that can fail needs its guards: all that is tied to its columns so far. */
    private long needsOfKey(Expression side) {
        long needs = withEdges(ownersOf(List.of(side)));
        for (long before = 0; needs != before && side.canFail(); ) {
            before = needs;
            for (long tie : ties) {
                needs |= (tie & needs) == 0 ? 0 : tie;
            }
        }
        return needs;
    }

    /** A set with all that it takes to pad its vertices, or to mark them. Later edges depend only on earlier ones. */
    private long withEdges(long set) {
        long all = set;
        for (JoinGraph.Edge edge : edges.reversed()) {
            all |= (edge.right() & all) == 0 ? 0 : edge.left();
        }
        return all;
    }

    private long ownersOf(List<Expression> expressions) {
        long[] set = {0};
        for (Expression expression : expressions) {
            expression.forEachColumn(column -> set[0] |= 1L << owner(column));
        }
        return set[0];
    }

    private int owner(ColumnRef column) {
        return Objects.requireNonNull(owners.get(column), column::name);
    }

    private void addReader(List<Expression> expressions, long needs) {
        ties.add(needs);
        for (Expression expression : expressions) {
            expression.forEachColumn(column -> readers.merge(column, needs, (one, other) -> one | other));
        }
    }

    private void equate(ColumnRef one, ColumnRef other) {
        Set<ColumnRef> merged = new LinkedHashSet<>();
        for (Iterator<Set<ColumnRef>> each = classes.iterator(); each.hasNext(); ) {
            Set<ColumnRef> members = each.next();
            if (members.contains(one) || members.contains(other)) {
                merged.addAll(members);
                each.remove();
            }
        }
        merged.add(one);
        merged.add(other);
        classes.add(merged);
    }

    /** Where a vertex has several of the equal columns, a filter compares those. */
    private JoinGraph.EqualColumns onePerVertex(Set<ColumnRef> members) {
        Map<Integer, ColumnRef> byVertex = new HashMap<>();
        long set = 0;
        for (ColumnRef column : members) {
            set |= 1L << owner(column);
            ColumnRef first = byVertex.putIfAbsent(owner(column), column);
            if (first != null) {
                filterVertex(owner(column), Comparison.equal(first, column));
            }
        }
        return new JoinGraph.EqualColumns(set, byVertex);
    }

    private void filterVertex(int vertex, Expression conjunct) {
        Plan plan = vertices.get(vertex);
        if (!(plan instanceof Filter(Plan input, Expression predicate))) {
            vertices.set(vertex, new Filter(plan, conjunct));
            return;
        }
        List<Expression> present = And.conjuncts(predicate);
        if (!present.contains(conjunct)
                && !(conjunct instanceof Comparison comparison && present.contains(comparison.flipped()))) {
            vertices.set(vertex, new Filter(input, And.of(List.of(predicate, conjunct))));
        }
    }
}
