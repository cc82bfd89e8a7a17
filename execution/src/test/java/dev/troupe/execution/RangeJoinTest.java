package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Joins on inequalities, against a test of every pair. Each row is its number, a key and two operands. */
class RangeJoinTest {
    private static final List<Comparison.Operator> OPERATORS = List.of(
            Comparison.Operator.LESS,
            Comparison.Operator.LESS_OR_EQUAL,
            Comparison.Operator.GREATER,
            Comparison.Operator.GREATER_OR_EQUAL);

    private record Condition(int left, Comparison.Operator operator, int right) {
        boolean holds(List<Object> leftRow, List<Object> rightRow) {
            if (leftRow.get(left) == null || rightRow.get(right) == null) {
                return false;
            }
            int order = Values.compare(leftRow.get(left), rightRow.get(right));
            return order == 0
                    ? operator.symbol().endsWith("=")
                    : operator.symbol().startsWith(order < 0 ? "<" : ">");
        }
    }

    @Test
    void findsThePairsThatPassAllComparisons() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(Hashing.of(seed));
            Samples operands = Samples.any(random);
            List<Samples> kinds = List.of(Samples.DENSE, operands, operands);
            List<List<Object>> left = side(kinds, random);
            List<List<Object>> right = side(kinds, random);
            List<Condition> conditions = new ArrayList<>();
            for (int i = random.nextInt(3); i >= 0; i--) {
                conditions.add(
                        new Condition(2 + random.nextInt(2), OPERATORS.get(random.nextInt(4)), 2 + random.nextInt(2)));
            }
            boolean keyed = random.nextInt(3) == 0;
            JoinKind.Simple kind = random.nextInt(3) == 0 ? JoinKind.Simple.SEMI : JoinKind.Simple.INNER;

            TestNode node = TestNode.spilling(
                    1 + random.nextInt(2), random.nextBoolean() ? 30 : 1000, seed % 8 == 0 ? 10_000 : Long.MAX_VALUE);
            List<ColumnRef> lefts = columns(kinds, node);
            List<ColumnRef> rights = columns(kinds, node);
            Operator join = new Operator.HashJoin(
                    kind,
                    keyed ? List.of(new Operator.JoinKey(lefts.get(1), rights.get(1), false)) : List.of(),
                    And.of(conditions.stream()
                            .map(each ->
                                    new Comparison(each.operator(), lefts.get(each.left()), rights.get(each.right())))
                            .toList()),
                    random.nextBoolean(),
                    Operator.Strategy.LOCAL,
                    List.of());
            List<ColumnRef> output = kind == JoinKind.Simple.SEMI
                    ? List.of(lefts.getFirst())
                    : List.of(lefts.getFirst(), rights.getFirst());

            List<List<Object>> expected = left.stream()
                    .flatMap(row -> right.stream()
                            .filter(other ->
                                    !keyed || (row.get(1) != null && row.get(1).equals(other.get(1))))
                            .filter(other -> conditions.stream().allMatch(each -> each.holds(row, other)))
                            .map(other ->
                                    List.of(row.getFirst(), other.getFirst()).subList(0, output.size())))
                    .distinct()
                    .toList();
            assertThat(Samples.counted(
                            node.run(node.node(join, output, node.read(lefts, left), node.read(rights, right)))))
                    .as("seed %d: %s", seed, join)
                    .isEqualTo(Samples.counted(expected));
        }
    }

    private static List<ColumnRef> columns(List<Samples> kinds, TestNode node) {
        return Stream.concat(Stream.of(Primitive.BIGINT), kinds.stream().map(kind -> kind.type))
                .map(node::column)
                .toList();
    }

    private static List<List<Object>> side(List<Samples> kinds, Random random) {
        int count = random.nextInt(150);
        List<List<Object>> keys = Samples.rows(kinds.subList(0, 1), count, 3, 0.05, random);
        List<List<Object>> operands =
                Samples.rows(kinds.subList(1, 3), count, random.nextBoolean() ? 6 : 300, 0.05, random);
        return IntStream.range(0, count)
                .mapToObj(i -> Stream.of(List.<Object>of((long) i), keys.get(i), operands.get(i))
                        .flatMap(List::stream)
                        .toList())
                .toList();
    }
}
