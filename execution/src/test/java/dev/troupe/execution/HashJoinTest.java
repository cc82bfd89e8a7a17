package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HashJoinTest {
    @ParameterizedTest
    @EnumSource
    void agreesWithNestedLoops(JoinCase.Kind kind) {
        for (int seed = 0; seed < 250; seed++) {
            Random random = new Random(Hashing.of(seed + 1000L * kind.name().hashCode()));
            int keyCount = kind == JoinCase.Kind.HASHED_IN ? 1 : pick(random, 0, 1, 1, 1, 2, 2, 3);
            List<Samples> keys =
                    Stream.generate(() -> Samples.any(random)).limit(keyCount).toList();
            int distinct = pick(random, 1, 4, 12, 200);
            JoinCase join = new JoinCase(
                    kind,
                    random.nextBoolean(),
                    keys,
                    keys.stream().map(_ -> random.nextInt(4) == 0).toList(),
                    random.nextBoolean(),
                    side(keys, pick(random, 0, 1, 2, 9, 40), distinct, random),
                    side(keys, pick(random, 0, 1, 2, 9, 40), distinct, random));
            check(join, new TestNode(pick(random, 1, 3), pick(random, 1, 2, 7, 100)), random);
            if (seed % 3 == 0) {
                check(
                        join,
                        TestNode.spilling(pick(random, 1, 3), pick(random, 1, 2, 7), pick(random, 0, 0, 1500)),
                        random);
            }
        }
    }

    /** Enough rows that the store and each kind of index are built by several threads. */
    @Test
    void buildsLargeTablesInParallel() {
        Random random = new Random(1);
        List<List<Samples>> keySets = List.of(
                List.of(Samples.DENSE),
                List.of(Samples.GAPPY),
                List.of(Samples.SPARSE),
                List.of(Samples.STRINGS),
                List.of(Samples.DENSE, Samples.GAPPY));
        for (List<Samples> keys : keySets) {
            int distinct = keys.size() == 1 ? 50_000 : 300;
            List<List<Object>> large = side(keys, 132_000, distinct, random);
            List<List<Object>> small = side(keys, 3_000, distinct, random);
            List<Boolean> nullSafe = Collections.nCopies(keys.size(), false);
            for (JoinCase.Kind kind : List.of(JoinCase.Kind.LEFT, JoinCase.Kind.SEMI)) {
                check(new JoinCase(kind, false, keys, nullSafe, false, small, large), new TestNode(4, 1000), random);
            }
        }
    }

    @Test
    void emptyBuildSideSkipsTheProbeSide() {
        TestNode node = new TestNode(2, 10);
        ColumnRef left = node.column(Primitive.BIGINT);
        ColumnRef right = node.column(Primitive.BIGINT);
        RowSource probe = new RowSource(List.of(left), List.of(List.of(1L)), 10);

        assertThat(node.run(node.node(
                        inner(left, right),
                        List.of(left),
                        node.read(List.of(left), probe),
                        node.read(List.of(right), List.of()))))
                .isEmpty();
        assertThat(probe.wasPolled()).isFalse();
    }

    @Test
    void stringsOfASmallBuildSideComeOutInOneDictionary() {
        TestNode node = new TestNode(2, 10);
        ColumnRef left = node.column(Primitive.BIGINT);
        ColumnRef right = node.column(Primitive.BIGINT);
        ColumnRef name = node.column(Primitive.STRING);
        List<List<Object>> names = LongStream.range(0, 25)
                .mapToObj(i -> List.<Object>of(i * 4, Bytes.of("name " + i)))
                .toList();
        Set<Dictionary> dictionaries = ConcurrentHashMap.newKeySet();
        node.output().onWrite(batch -> {
            dictionaries.add(((DictionaryVector) batch.column(1)).dictionary());
            return null;
        });

        List<List<Object>> rows = node.run(node.node(
                inner(left, right),
                List.of(left, name),
                node.range(left, 100, Literal.TRUE),
                node.read(List.of(right, name), names)));

        assertThat(rows).containsExactlyInAnyOrderElementsOf(names);
        assertThat(dictionaries).hasSize(1);
    }

    @Test
    void remainderOfOneOuterJoinProbesTheNext() {
        TestNode node = new TestNode(3, 2);
        ColumnRef a = node.column(Primitive.BIGINT);
        ColumnRef b = node.column(Primitive.BIGINT);
        ColumnRef c = node.column(Primitive.BIGINT);
        PlanNode first = node.node(
                join(JoinKind.Simple.FULL, a, b),
                List.of(a, b),
                node.read(List.of(a), List.of(List.of(1L), List.of(2L))),
                node.read(List.of(b), List.of(List.of(2L), List.of(3L))));

        assertThat(node.run(node.node(
                        join(JoinKind.Simple.FULL, b, c),
                        List.of(a, b, c),
                        first,
                        node.read(List.of(c), List.of(List.of(3L), List.of(4L))))))
                .containsExactlyInAnyOrder(
                        Arrays.asList(1L, null, null),
                        Arrays.asList(2L, 2L, null),
                        Arrays.asList(null, 3L, 3L),
                        Arrays.asList(null, null, 4L));
    }

    private static Operator inner(ColumnRef left, ColumnRef right) {
        return join(JoinKind.Simple.INNER, left, right);
    }

    private static Operator join(JoinKind kind, ColumnRef left, ColumnRef right) {
        return new Operator.HashJoin(
                kind,
                List.of(new Operator.JoinKey(left, right, false)),
                Literal.TRUE,
                false,
                Operator.Strategy.LOCAL,
                List.of());
    }

    /** Runs the join for a random choice of its columns, since what the table stores depends on that. */
    private static void check(JoinCase join, TestNode node, Random random) {
        PlanNode full = join.plan(node);
        int width = full.output().size();
        int[] picked = random.nextInt(3) > 0
                ? IntStream.range(0, width).toArray()
                : random.ints(random.nextInt(4), 0, width).toArray();
        PlanNode plan = new PlanNode(
                full.id(),
                full.operator(),
                full.inputs(),
                Arrays.stream(picked).mapToObj(full.output()::get).toList(),
                0);
        int batchRows = node.settings().get(Setting.BATCH_ROWS);
        node.output().onWrite(batch -> {
            assertThat(batch.size()).isBetween(1, batchRows);
            return null;
        });
        Optional<List<List<Object>>> expected = join.expected();
        if (expected.isEmpty()) {
            assertThatExceptionOfType(TroupeException.class)
                    .as("%s", join)
                    .isThrownBy(() -> node.run(plan))
                    .matches(failure -> failure.code() == ErrorCode.SCALAR_SUBQUERY_TOO_MANY_ROWS);
            return;
        }
        List<List<Object>> rows = expected.get().stream()
                .map(row -> Arrays.stream(picked).mapToObj(row::get).toList())
                .toList();
        assertThat(Samples.counted(node.run(plan))).as("%s", join).isEqualTo(Samples.counted(rows));
    }

    private static List<List<Object>> side(List<Samples> keys, int count, int distinct, Random random) {
        List<List<Object>> keyRows = Samples.rows(keys, count, distinct, random.nextBoolean() ? 0 : 0.15, random);
        List<List<Object>> payloads = Samples.rows(JoinCase.PAYLOAD, count, 9, 0.1, random);
        return IntStream.range(0, count)
                .mapToObj(i -> Stream.concat(keyRows.get(i).stream(), payloads.get(i).stream())
                        .toList())
                .toList();
    }

    private static int pick(Random random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
