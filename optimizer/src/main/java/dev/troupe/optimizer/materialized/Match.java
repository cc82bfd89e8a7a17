package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A view whose scans pair up with some leaves of a block, and that has all the rows that the block needs of them.
 *
 * @param shape over the columns of the block
 * @param stored the scan of the view's rows
 * @param replaced the columns of the leaves that the view stands for
 * @param others the leaves that it does not stand for
 */
record Match(Block block, Shape shape, Premises premises, Scan stored, ColumnSet replaced, List<Plan> others) {
    /** A table that is joined with itself many times pairs up in too many ways to try. */
    private static final int MOST_PAIRINGS = 32;

    static Stream<Match> all(Block block, Shape shape, Table stored, Ids ids) {
        Premises query = new Premises(block.conjuncts());
        return pairings(block, shape).stream()
                .map(pairing -> of(block, shape, pairing, stored, ids))
                .filter(match -> match.shape.conjuncts().stream().allMatch(query::imply));
    }

    /** The view's rows joined with the other leaves, under the conjuncts that the view has not applied. */
    Optional<Plan> rows() {
        Plan joined = stored;
        for (Plan other : others) {
            joined = new Join(JoinKind.Simple.INNER, joined, other, Literal.TRUE);
        }
        Plan input = joined;
        return expressAll(compensation()).map(conjuncts -> Filter.of(input, conjuncts));
    }

    List<Expression> compensation() {
        return block.conjuncts().stream()
                .filter(conjunct -> !premises.imply(conjunct))
                .toList();
    }

    /** Expressions over the block's leaves as expressions over {@link #rows}; empty if one needs what the view has not kept. */
    Optional<List<Expression>> expressAll(List<? extends Expression> expressions) {
        Map<Expression, ColumnRef> kept = new HashMap<>();
        shape.values()
                .forEach((position, value) ->
                        kept.put(premises.canonical(value), stored.output().get(position)));
        List<Expression> expressed = expressions.stream()
                .map(expression -> express(expression, kept, true))
                .toList();
        return ColumnSet.of(expressed).intersects(replaced) ? Optional.empty() : Optional.of(expressed);
    }

    /** A group has one of the two zeros for both, so a floating-point key serves only where it is merely {@code compared}. */
    private Expression express(Expression expression, Map<Expression, ColumnRef> kept, boolean compared) {
        ColumnRef column = expression instanceof Literal ? null : kept.get(premises.canonical(expression));
        if (column != null
                && (compared || shape.keys() == null || !column.type().contains(DataType::isFloatingPoint))) {
            return column;
        }
        boolean compares =
                expression instanceof Comparison || expression instanceof InList || expression instanceof IsNull;
        return expression.mapChildren(child -> express(child, kept, compares));
    }

    private static Match of(Block block, Shape shape, List<Scan> pairing, Table stored, Ids ids) {
        Map<ColumnRef, ColumnRef> columns = new HashMap<>();
        List<ColumnRef> replaced = new ArrayList<>();
        for (int i = 0; i < pairing.size(); i++) {
            Scan own = shape.scans().get(i);
            Scan theirs = pairing.get(i);
            replaced.addAll(theirs.output());
            for (int c = 0; c < own.output().size(); c++) {
                int position = theirs.ordinals().indexOf(own.ordinals().get(c));
                columns.put(
                        own.output().get(c),
                        position < 0
                                ? ids.copy(own.output().get(c))
                                : theirs.output().get(position));
            }
        }
        Shape renamed = shape.over(columns);
        Scan scan = new Scan(
                stored,
                stored.schema().fields().stream()
                        .map(field -> ids.column(field.name(), field.dataType().queried()))
                        .toList(),
                IntStream.range(0, stored.schema().size()).boxed().toList());
        List<Plan> others = new ArrayList<>(block.leaves());
        pairing.forEach(others::remove);
        return new Match(block, renamed, new Premises(renamed.conjuncts()), scan, ColumnSet.of(replaced), others);
    }

    /** The ways to give each of the view's scans a leaf of its own that reads the same table. */
    @SuppressWarnings("ReferenceEquality")
    private static List<List<Scan>> pairings(Block block, Shape shape) {
        List<List<Scan>> pairings = List.of(List.of());
        for (Scan wanted : shape.scans()) {
            pairings = pairings.stream()
                    .flatMap(partial -> block.leaves().stream()
                            .flatMap(leaf -> leaf instanceof Scan scan
                                            && readsSame(scan, wanted)
                                            && partial.stream().noneMatch(taken -> taken == scan)
                                    ? Stream.of(Stream.concat(partial.stream(), Stream.of(scan))
                                            .toList())
                                    : Stream.empty()))
                    .limit(MOST_PAIRINGS)
                    .toList();
        }
        return pairings;
    }

    /** A statement has one object for each table. Another of the same version may be only some of its files. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean readsSame(Scan one, Scan other) {
        return one.table() == other.table();
    }
}
