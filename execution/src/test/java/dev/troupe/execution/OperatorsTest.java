package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OperatorsTest {
    private final TestNode node = new TestNode(4, 7);
    private final ColumnRef id = node.column(Primitive.BIGINT);
    private final ColumnRef other = node.column(Primitive.BIGINT);

    @Test
    void constantsKeepTheirOrderThroughFilterProjectionAndLimit() {
        ColumnRef small = node.column(Primitive.BOOLEAN);
        PlanNode filter = node.node(
                new Operator.Filter(new Comparison(Comparison.Operator.NOT_EQUAL, id, number(4990))),
                List.of(id),
                constants(LongStream.range(0, 5000).map(i -> 4999 - i)));
        PlanNode project = node.node(
                new Operator.Project(List.of(
                        Assignment.identity(id),
                        new Assignment(small, new Comparison(Comparison.Operator.LESS, id, number(4990))))),
                List.of(small, id, small),
                filter);

        assertThat(node.run(node.node(new Operator.Limit(3, 8), project.output(), project)))
                .containsExactly(List.of(0L, 4991L, 0L), List.of(1L, 4989L, 1L), List.of(1L, 4988L, 1L));
    }

    @Test
    void constantsAreComputed() {
        ColumnRef flag = node.column(Primitive.BOOLEAN);
        Operator constants = new Operator.Constants(
                List.of(flag), List.of(List.of(new IsNull(number(1))), List.of(Literal.nullOf(Primitive.BOOLEAN))));

        assertThat(node.run(node.node(constants, List.of(flag))))
                .containsExactly(List.of(0L), Collections.singletonList(null));
    }

    @Test
    void onlyTheFirstTaskReturnsConstants() {
        node.beTask(1);

        assertThat(node.run(constants(LongStream.of(1)))).isEmpty();
    }

    @Test
    void rowsNeedNoColumns() {
        assertThat(node.run(node.node(new Operator.Constants(List.of(), List.of(List.of())), List.of())))
                .containsExactly(List.of());
    }

    @Test
    void expandReturnsEachRowForEachProjection() {
        ColumnRef first = node.column(Primitive.BIGINT);
        Operator expand = new Operator.Expand(
                List.of(first, other), List.of(List.of(id, number(0)), List.of(Literal.nullOf(Primitive.BIGINT), id)));

        assertThat(node.run(node.node(expand, List.of(other, first), constants(LongStream.of(1, 2)))))
                .containsExactlyInAnyOrder(
                        List.of(0L, 1L), List.of(0L, 2L), Arrays.asList(1L, null), Arrays.asList(2L, null));
    }

    @Test
    void unionStopsOnceALimitIsMet() {
        ColumnRef result = node.column(Primitive.BIGINT);
        ColumnRef last = node.column(Primitive.BIGINT);
        RowSource unread = new RowSource(List.of(last), List.of(List.of(9L)), 1);
        PlanNode union = node.node(
                new Operator.UnionAll(List.of(result), List.of(List.of(id), List.of(other), List.of(last))),
                List.of(result),
                constants(LongStream.of(7, 8)),
                node.range(other, 2, Literal.TRUE),
                node.read(List.of(last), unread));

        assertThat(node.run(node.node(new Operator.Limit(4, 0), List.of(result), union)))
                .containsExactlyInAnyOrder(List.of(7L), List.of(8L), List.of(0L), List.of(1L));
        assertThat(unread.wasPolled()).isFalse();
    }

    @Test
    void limitCountsAcrossThreads() {
        List<List<Object>> rows =
                LongStream.range(0, 30_000).mapToObj(List::<Object>of).toList();

        assertThat(node.run(
                        node.node(new Operator.Limit(Long.MAX_VALUE, 5000), List.of(id), node.read(List.of(id), rows))))
                .hasSize(25_000)
                .doesNotHaveDuplicates();
    }

    private PlanNode constants(LongStream values) {
        List<List<Expression>> rows =
                values.mapToObj(value -> List.<Expression>of(number(value))).toList();
        return node.node(new Operator.Constants(List.of(id), rows), List.of(id));
    }

    private static Literal number(long value) {
        return new Literal(value, Primitive.BIGINT);
    }
}
