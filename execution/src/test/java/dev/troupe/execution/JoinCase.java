package dev.troupe.execution;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A join of two lists of rows, with its answer worked out row by row. Each row is its keys, then a number that the
 * residual compares, a number that a mark's test compares, and a string.
 */
record JoinCase(
        Kind kind,
        boolean buildLeft,
        List<Samples> keys,
        List<Boolean> nullSafe,
        boolean residual,
        List<List<Object>> left,
        List<List<Object>> right) {

    static final List<Samples> PAYLOAD = List.of(Samples.DENSE, Samples.DENSE, Samples.STRINGS);

    enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI,
        SINGLE,
        EXISTS,
        /** A mark whose test is an equality of the second numbers. */
        IN,
        /** A mark whose test is an equality of the first keys, with no other condition. */
        HASHED_IN
    }

    /** The plan, which returns all columns. */
    PlanNode plan(TestNode node) {
        List<ColumnRef> lefts = columns(node);
        List<ColumnRef> rights = columns(node);
        int n = keys.size();
        ColumnRef mark = node.column(Primitive.BOOLEAN);
        JoinKind joinKind = switch (kind) {
            case SINGLE -> new JoinKind.Single(Origin.UNKNOWN);
            case EXISTS -> new JoinKind.Mark(mark, Literal.TRUE);
            case IN -> new JoinKind.Mark(mark, Comparison.equal(lefts.get(n + 1), rights.get(n + 1)));
            case HASHED_IN -> {
                Comparison test = Comparison.equal(lefts.getFirst(), rights.getFirst());
                yield new JoinKind.Mark(mark, left.size() % 2 == 0 ? test : test.flipped());
            }
            default -> JoinKind.Simple.valueOf(kind.name());
        };
        List<Operator.JoinKey> equalities = IntStream.range(0, kind == Kind.HASHED_IN ? 0 : n)
                .mapToObj(i -> new Operator.JoinKey(lefts.get(i), rights.get(i), nullSafe.get(i)))
                .toList();
        Expression condition = residual && kind != Kind.HASHED_IN
                ? new Comparison(Comparison.Operator.LESS, lefts.get(n), rights.get(n))
                : Literal.TRUE;
        return node.node(
                new Operator.HashJoin(joinKind, equalities, condition, buildLeft, Operator.Strategy.LOCAL, List.of()),
                joinKind.output(lefts, rights),
                node.read(lefts, left),
                node.read(rights, right));
    }

    /** The answer, or nothing if it is an error. */
    Optional<List<List<Object>>> expected() {
        // Only pairs of one class can match, which spares large cases the square.
        Map<List<Object>, List<Integer>> classes =
                IntStream.range(0, right.size()).boxed().collect(Collectors.groupingBy(j -> keyClass(right.get(j))));
        List<Object> nulls = Collections.nCopies(keys.size() + PAYLOAD.size(), null);
        List<List<Object>> result = new ArrayList<>();
        BitSet matchedRight = new BitSet();
        for (List<Object> row : left) {
            List<Integer> numbers = classes.getOrDefault(keyClass(row), List.of()).stream()
                    .filter(j -> matches(row, right.get(j)))
                    .toList();
            numbers.forEach(matchedRight::set);
            List<List<Object>> partners = numbers.stream().map(right::get).toList();
            if (kind == Kind.SINGLE && partners.size() > 1) {
                return Optional.empty();
            }
            result.addAll(
                    switch (kind) {
                        case INNER, RIGHT ->
                            partners.stream()
                                    .map(partner -> beside(row, partner))
                                    .toList();
                        case LEFT, FULL, SINGLE ->
                            (partners.isEmpty() ? Stream.of(nulls) : partners.stream())
                                    .map(partner -> beside(row, partner))
                                    .toList();
                        case SEMI, ANTI -> partners.isEmpty() == (kind == Kind.ANTI) ? List.of(row) : List.of();
                        case EXISTS, IN, HASHED_IN ->
                            List.of(beside(row, Collections.singletonList(mark(row, partners))));
                    });
        }
        for (int j = 0; j < right.size() && (kind == Kind.RIGHT || kind == Kind.FULL); j++) {
            if (!matchedRight.get(j)) {
                result.add(beside(nulls, right.get(j)));
            }
        }
        return Optional.of(result);
    }

    @Override
    public String toString() {
        return "%s join building %s on %s, null-safe %s, residual %s, %d by %d rows"
                .formatted(kind, buildLeft ? "left" : "right", keys, nullSafe, residual, left.size(), right.size());
    }

    private List<ColumnRef> columns(TestNode node) {
        return Stream.concat(keys.stream(), PAYLOAD.stream())
                .map(samples -> node.column(samples.type))
                .toList();
    }

    private List<Object> keyClass(List<Object> row) {
        return row.stream()
                .limit(kind == Kind.HASHED_IN ? 0 : keys.size())
                .map(value -> value instanceof Double number ? (Object) (number + 0.0) : value)
                .toList();
    }

    /** For rows of one class. */
    private boolean matches(List<Object> row, List<Object> other) {
        int n = keys.size();
        return kind == Kind.HASHED_IN
                || (IntStream.range(0, n).allMatch(i -> row.get(i) != null || nullSafe.get(i))
                        && (!residual || (row.get(n) instanceof Long x && other.get(n) instanceof Long y && x < y)));
    }

    private Object mark(List<Object> row, List<List<Object>> partners) {
        int column = kind == Kind.HASHED_IN ? 0 : keys.size() + 1;
        Long mark = 0L;
        for (List<Object> partner : partners) {
            if (kind != Kind.EXISTS && (row.get(column) == null || partner.get(column) == null)) {
                mark = null;
            } else if (kind == Kind.EXISTS || Values.compare(row.get(column), partner.get(column)) == 0) {
                return 1L;
            }
        }
        return mark;
    }

    private static List<Object> beside(List<Object> first, List<Object> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
