package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.SaveMode;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.table.Table;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What a filter removes, the join would remove anyway. So to see it at work, most of these tests give it to an anti
 * join, which no optimizer would do: the rows that come out are the strangers that the filter let through.
 */
class DynamicFilterTest {
    private static final int FILTER = 1;

    @ParameterizedTest
    @EnumSource
    void losesNoRowOfAFile(Samples kind, @TempDir Path directory) {
        Random random = new Random(5);
        List<List<Object>> stored = Samples.rows(List.of(kind), 3000, 1000, 0.05, random);
        Path path = directory.resolve("table");
        write(stored, kind.type, path);
        for (int[] shape : new int[][] {{1, 8}, {20, 8}, {20, 1000}, {400, 1000}, {2000, 700}}) {
            List<List<Object>> keys = Samples.rows(List.of(kind), shape[0], shape[1], 0.1, random);
            Set<Object> present = new TreeSet<>(Values::compare);
            keys.stream().map(List::getFirst).filter(Objects::nonNull).forEach(present::add);
            TestNode node = new TestNode(2, 100);
            ColumnRef column = node.column(kind.type);
            Table table = node.storage().open("orc", List.of(path.toString()), Map.of(), null);
            PlanNode scan = node.scan(table, List.of(column), Literal.TRUE, new Operator.FilterTarget(FILTER, column));

            List<List<Object>> rows = node.run(join(node, JoinKind.Simple.SEMI, scan, keys));

            assertThat(Samples.counted(rows))
                    .isEqualTo(Samples.counted(stored.stream()
                            .filter(row -> row.getFirst() != null && present.contains(row.getFirst()))
                            .toList()));
        }
    }

    @Test
    void denseKeysAreFilteredExactly() {
        assertThat(strangers(
                        new TestNode(2, 1000),
                        300_000,
                        LongStream.range(0, 1000).map(i -> i * 50)))
                .isZero();
    }

    @Test
    void sparseKeysAreFilteredClosely() {
        LongStream keys = LongStream.range(0, 1000).map(i -> i % 2 == 0 ? i * 100 : i << 40);

        assertThat(strangers(new TestNode(2, 1000), 100_000, keys)).isLessThan(1000);
    }

    @Test
    void filterThatRemovesLittleSwitchesItselfOff() {
        LongStream keys = LongStream.range(0, 100_000).filter(i -> i % 20 != 0);

        assertThat(strangers(new TestNode(1, 1000), 100_000, keys)).isBetween(3000, 4999);
    }

    @Test
    void settingTurnsFiltersOff() {
        TestNode node = new TestNode(2, 1000);
        node.set(Setting.DYNAMIC_FILTERS, "false");

        assertThat(strangers(node, 1000, LongStream.of(5))).isEqualTo(999);
    }

    @Test
    void predicateHoldsWhereverTheFilterGoes() {
        TestNode node = new TestNode(2, 10);
        ColumnRef id = node.column(Primitive.BIGINT);
        Expression predicate = new Comparison(Comparison.Operator.NOT_EQUAL, id, new Literal(9000L, Primitive.BIGINT));
        PlanNode scan = node.range(id, 10_000, predicate, new Operator.FilterTarget(FILTER, id));

        assertThat(node.run(join(node, JoinKind.Simple.SEMI, scan, rows(LongStream.of(3, 9000, 9001)))))
                .containsExactlyInAnyOrder(List.of(3L), List.of(9001L));
    }

    private static int strangers(TestNode node, long scanned, LongStream keys) {
        ColumnRef id = node.column(Primitive.BIGINT);
        PlanNode scan = node.range(id, scanned, Literal.TRUE, new Operator.FilterTarget(FILTER, id));
        return node.run(join(node, JoinKind.Simple.ANTI, scan, rows(keys))).size();
    }

    private static PlanNode join(TestNode node, JoinKind kind, PlanNode scan, List<List<Object>> keys) {
        ColumnRef left = scan.output().getFirst();
        ColumnRef right = node.column(left.type());
        Operator join = new Operator.HashJoin(
                kind,
                List.of(new Operator.JoinKey(left, right, false)),
                Literal.TRUE,
                false,
                Operator.Strategy.LOCAL,
                List.of(new Operator.FilterSource(FILTER, 0)));
        return node.node(join, List.of(left), scan, node.read(List.of(right), keys));
    }

    /** Writes a table with the {@code Write} operator. */
    private static void write(List<List<Object>> rows, DataType type, Path path) {
        TestNode node = new TestNode(2, 1000);
        StructType schema = StructType.of(new StructField("k", type, true));
        ColumnRef report = node.column(Primitive.BINARY);
        try (Load load = node.storage()
                .write(schema, "orc", path.toString(), SaveMode.ErrorIfExists, Map.of())
                .orElseThrow()) {
            List<List<Object>> reports = node.run(node.node(
                    new Operator.Write(load.destination(), report),
                    List.of(report),
                    node.read(List.of(node.column(type)), rows)));
            load.commit(reports.stream()
                    .map(row -> ((Bytes) row.getFirst()).array())
                    .toList());
        }
    }

    private static List<List<Object>> rows(LongStream keys) {
        return keys.mapToObj(List::<Object>of).toList();
    }
}
