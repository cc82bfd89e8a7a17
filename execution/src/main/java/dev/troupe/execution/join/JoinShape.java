package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A join in terms of its probe and build sides rather than left and right.
 *
 * @param stored what the table keeps of each build row: {@code payload}, then any keys that are not among those
 * @param payload the build side's columns that are read after the lookup
 * @param test what a mark is the OR of; {@code TRUE} for other kinds
 * @param nullAware whether this is a mark join whose test has become its only key, as for {@code NOT IN}
 */
record JoinShape(
        JoinKind kind,
        boolean buildLeft,
        List<Key> keys,
        Expression residual,
        Expression test,
        boolean nullAware,
        List<ColumnRef> probeColumns,
        List<ColumnRef> payload,
        List<Expression> stored,
        List<ColumnRef> output) {

    /** An equality between an expression over the probe side and one over the build side. */
    record Key(Expression probe, Expression build, boolean nullSafe) {}

    static JoinShape of(Operator.HashJoin join, List<ColumnRef> left, List<ColumnRef> right, List<ColumnRef> output) {
        Expression test = join.kind() instanceof JoinKind.Mark mark ? mark.test() : Literal.TRUE;
        List<Operator.JoinKey> equalities = join.keys();
        boolean nullAware = false;
        if (equalities.isEmpty() && join.residual().equals(Literal.TRUE)) {
            equalities = asKey(test, ColumnSet.of(left), ColumnSet.of(right)).stream()
                    .toList();
            nullAware = !equalities.isEmpty();
            test = nullAware ? Literal.TRUE : test;
        }
        boolean buildLeft = join.buildLeft();
        List<Key> keys = equalities.stream()
                .map(key -> buildLeft
                        ? new Key(key.right(), key.left(), key.nullSafe())
                        : new Key(key.left(), key.right(), key.nullSafe()))
                .toList();
        return of(
                join.kind(),
                buildLeft,
                keys,
                join.residual(),
                test,
                nullAware,
                buildLeft ? right : left,
                buildLeft ? left : right,
                output);
    }

    private static JoinShape of(
            JoinKind kind,
            boolean buildLeft,
            List<Key> keys,
            Expression residual,
            Expression test,
            boolean nullAware,
            List<ColumnRef> probeColumns,
            List<ColumnRef> buildColumns,
            List<ColumnRef> output) {
        ColumnSet read = ColumnSet.of(output).union(residual.columns()).union(test.columns());
        List<ColumnRef> payload = read.select(buildColumns).stream().distinct().toList();
        List<Expression> stored = Stream.concat(payload.stream(), keys.stream().map(Key::build))
                .distinct()
                .toList();
        return new JoinShape(kind, buildLeft, keys, residual, test, nullAware, probeColumns, payload, stored, output);
    }

    /** The same join with the other side built. */
    JoinShape reversed(List<ColumnRef> buildColumns) {
        List<Key> flipped = keys.stream()
                .map(key -> new Key(key.build(), key.probe(), key.nullSafe()))
                .toList();
        return of(kind, !buildLeft, flipped, residual, test, nullAware, buildColumns, probeColumns, output);
    }

    /** Another kind of join on the same conditions, whose left side is this one's build side. */
    JoinShape withLeftBuilt(JoinKind otherKind, List<ColumnRef> buildColumns, List<ColumnRef> otherOutput) {
        return of(otherKind, true, keys, residual, test, nullAware, probeColumns, buildColumns, otherOutput);
    }

    /** The probe columns, then any keys that are not among those. */
    List<Expression> probeValues() {
        return Stream.concat(
                        probeColumns.stream(),
                        keys.stream().map(Key::probe).distinct().filter(key -> !probeColumns.contains(key)))
                .toList();
    }

    /** The same join of rows that have a column for each of {@link #probeValues} and of {@link #stored}. */
    JoinShape withKeysAsColumns() {
        Stream<ColumnRef> mark = kind instanceof JoinKind.Mark marking ? Stream.of(marking.column()) : Stream.empty();
        AtomicInteger lastId = new AtomicInteger(Stream.of(
                        probeColumns.stream(),
                        stored.stream().filter(ColumnRef.class::isInstance).map(ColumnRef.class::cast),
                        mark)
                .flatMap(columns -> columns)
                .mapToInt(ColumnRef::id)
                .max()
                .orElse(0));
        Function<Expression, ColumnRef> naming = value -> value instanceof ColumnRef column
                ? column
                : new ColumnRef(lastId.incrementAndGet(), "key", value.type());
        List<Expression> probeValues = probeValues();
        List<ColumnRef> probe = probeValues.stream().map(naming).toList();
        List<ColumnRef> build = stored.stream().map(naming).toList();
        List<Key> named = keys.stream()
                .map(key -> new Key(
                        probe.get(probeValues.indexOf(key.probe())),
                        build.get(stored.indexOf(key.build())),
                        key.nullSafe()))
                .toList();
        return new JoinShape(
                kind, buildLeft, named, residual, test, nullAware, probe, payload, List.copyOf(build), output);
    }

    private static Optional<Operator.JoinKey> asKey(Expression test, ColumnSet left, ColumnSet right) {
        if (!(test instanceof Comparison equality) || equality.operator() != Comparison.Operator.EQUAL) {
            return Optional.empty();
        }
        return Stream.of(equality, equality.flipped())
                .filter(each -> left.containsAll(each.left().columns())
                        && right.containsAll(each.right().columns()))
                .map(each -> new Operator.JoinKey(each.left(), each.right(), false))
                .findFirst();
    }

    /** Whether it returns left rows according to their matches, rather than the matching pairs. */
    boolean isExistential() {
        return kind == JoinKind.Simple.SEMI || kind == JoinKind.Simple.ANTI || kind instanceof JoinKind.Mark;
    }

    /** Whether rows with equal keys need no further look. */
    boolean keysDecide() {
        return residual.equals(Literal.TRUE) && test.equals(Literal.TRUE);
    }

    /** Whether all that matters of the build side is which keys it has. */
    boolean needsOnlyKeys() {
        return isExistential() && !buildLeft && keysDecide();
    }

    boolean returnsUnmatchedProbeRows() {
        return buildLeft ? returnsUnmatchedRightRows() : returnsUnmatchedLeftRows();
    }

    /** Whether what is returned for a probe row depends on all build rows together. */
    boolean judgesProbeRows() {
        return returnsUnmatchedProbeRows() || (isExistential() && !buildLeft);
    }

    /** Whether some build rows are returned after the probe, according to whether they were matched. */
    boolean hasRemainder() {
        return buildLeft ? isExistential() || returnsUnmatchedLeftRows() : returnsUnmatchedRightRows();
    }

    /** Whether a probe row may be paired with NULLs. */
    boolean padsProbeRows() {
        return !isExistential() && returnsUnmatchedProbeRows();
    }

    /** The columns of a probe batch beside a batch of the table. */
    List<ColumnRef> pairColumns() {
        return Stream.concat(probeColumns.stream(), payload.stream()).toList();
    }

    private boolean returnsUnmatchedLeftRows() {
        return kind != JoinKind.Simple.INNER && kind != JoinKind.Simple.RIGHT && kind != JoinKind.Simple.SEMI;
    }

    private boolean returnsUnmatchedRightRows() {
        return kind == JoinKind.Simple.RIGHT || kind == JoinKind.Simple.FULL;
    }
}
