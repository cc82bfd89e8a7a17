package dev.troupe.optimizer.physical;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.storage.load.Destination;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a {@link PlanNode} does within one task. Rows have no order, except that those of a {@link Sort}, a
 * {@link TopN} of one partition or {@link Constants} keep theirs through filters, projections and limits, and out of a single task.
 */
public sealed interface Operator {
    /**
     * Reads the task's splits, and offers the rows for which {@code filter} is true.
     *
     * @param columns one for each of {@code fields}
     * @param dynamicFilters further rows that it may drop
     */
    record TableScan(
            String table,
            List<StructField> fields,
            List<ColumnRef> columns,
            Expression filter,
            List<FilterTarget> dynamicFilters)
            implements Operator {}

    /** Asks a scan to drop rows whose {@code column} is NULL or not among the values of a {@link FilterSource}. */
    record FilterTarget(int filterId, ColumnRef column) {}

    /** Asks a join to publish the values that its build side has in the key at position {@code key}. */
    record FilterSource(int filterId, int key) {}

    /** Rows of expressions that read no column. Only the first task of a stage returns them. */
    record Constants(List<ColumnRef> columns, List<List<Expression>> rows) implements Operator {}

    /** This task's share of another stage's output, as {@code columns}, by position. */
    record ExchangeRead(int stage, List<ColumnRef> columns) implements Operator {}

    record Filter(Expression predicate) implements Operator {}

    record Project(List<Assignment> assignments) implements Operator {}

    /** Each input row once for each projection. */
    record Expand(List<ColumnRef> columns, List<List<Expression>> projections) implements Operator {}

    /** Each row once for each element of {@code array}, as {@link dev.troupe.optimizer.plan.Explode} defines it. */
    record Explode(Expression array, ColumnRef element, boolean outer) implements Operator {}

    /**
     * Joins a left and a right input by putting one of them in a hash table. Rows match if all keys are equal and
     * {@code residual} is true; with no keys this is a nested loop. Either side may be built, whatever the kind.
     *
     * <p>A {@link JoinKind.Mark} join with no keys and no residual, whose test is an equality between the two sides,
     * is hashed on that equality.
     *
     * <p>The build side is complete before any scan of this stage below the probe side starts.
     */
    record HashJoin(
            JoinKind kind,
            List<JoinKey> keys,
            Expression residual,
            boolean buildLeft,
            Strategy strategy,
            List<FilterSource> dynamicFilters)
            implements Operator {
        /** Of a left and a right input, the one in the hash table. */
        public <T> T buildSide(List<T> inputs) {
            return inputs.get(buildLeft ? 0 : 1);
        }

        public <T> T probeSide(List<T> inputs) {
            return inputs.get(buildLeft ? 1 : 0);
        }

        public Expression buildKey(JoinKey key) {
            return buildLeft ? key.left() : key.right();
        }

        public Expression probeKey(JoinKey key) {
            return buildLeft ? key.right() : key.left();
        }
    }

    /** An equality between expressions of one type, over the left and the right input. */
    record JoinKey(Expression left, Expression right, boolean nullSafe) {}

    /** How the matching rows of a join came to be in one task. */
    enum Strategy {
        /** The stage has a single task. */
        LOCAL,
        /** Each task reads the same buckets of both sides. */
        COLOCATE,
        /** Each task computes the whole build side from replicated tables. */
        REPLICATED,
        /** One side is sent to the tasks that read the other side's buckets. */
        BUCKET_SHUFFLE,
        /** The build side is sent to every task. */
        BROADCAST,
        /** Both sides are hashed on the keys. */
        SHUFFLE
    }

    /** Groups by {@code keys}. With none, it returns one row even for no input. No call is {@code DISTINCT}. */
    record HashAggregate(Phase phase, List<ColumnRef> keys, List<PhasedAggregation> aggregations) implements Operator {}

    /**
     * A complete {@link HashAggregate} over an {@link Expand} with the projections {@code sets}, whose groups never mix rows
     * of two projections. A set that lies within another is computed from that one's groups, by way of the aggregations'
     * states, none of which keeps all values.
     *
     * @param sets for each, the column or constant behind each of {@code keys}
     */
    record GroupingSets(List<ColumnRef> keys, List<List<Expression>> sets, List<PhasedAggregation> aggregations)
            implements Operator {
        /** The input's columns that a set groups by. */
        public static List<ColumnRef> columnsOf(List<Expression> set) {
            return set.stream()
                    .filter(ColumnRef.class::isInstance)
                    .map(ColumnRef.class::cast)
                    .distinct()
                    .toList();
        }

        /** The sets, each after those that it lies within. */
        public List<List<Expression>> finestFirst() {
            return sets.stream()
                    .sorted(Comparator.comparingInt(set -> -columnsOf(set).size()))
                    .toList();
        }

        /** How many sets lie within no other, and so have to see every row of the input. */
        public int finestCount() {
            List<ColumnSet> finest = new ArrayList<>();
            for (List<Expression> set : finestFirst()) {
                ColumnSet columns = ColumnSet.of(set);
                if (finest.stream().noneMatch(finer -> finer.containsAll(columns))) {
                    finest.add(columns);
                }
            }
            return finest.size();
        }
    }

    /** Which part of an aggregation an operator does. */
    enum Phase {
        /** From rows to results. */
        COMPLETE,
        /** From rows to states. A group may come out more than once. */
        PARTIAL,
        /** From states to results. */
        FINAL
    }

    /** An aggregate with the columns of its state, which a partial phase offers and a final one reads. Otherwise it has none. */
    record PhasedAggregation(ColumnRef column, AggregateCall call, List<ColumnRef> states) {}

    /** Each row with a column for each call, as {@link dev.troupe.optimizer.plan.Window} defines it. Each partition is whole in one task. */
    record Window(List<ColumnRef> partitionBy, List<SortKey> orderBy, List<WindowCall> calls) implements Operator {}

    /** The results of a user's function, as {@link dev.troupe.optimizer.plan.MapPartitions} defines them. Each partition is whole in one task. */
    record MapPartitions(ColumnRef partition, ColumnRef place, UserCall call, ColumnRef result) implements Operator {}

    /** The rows of all inputs. {@code sources} has, for each input, the column behind each of {@code columns}. */
    record UnionAll(List<ColumnRef> columns, List<List<ColumnRef>> sources) implements Operator {}

    record Sort(List<SortKey> keys) implements Operator {}

    /** Of each partition in the order of {@code keys}, the {@code count} rows after the first {@code offset}. */
    record TopN(List<ColumnRef> partitionBy, List<SortKey> keys, long count, long offset) implements Operator {}

    /** The {@code count} rows after the first {@code offset}. Its input stops early. */
    record Limit(long count, long offset) implements Operator {}

    /**
     * Puts its input's columns into {@code destination}, and offers one row with the sink's report.
     *
     * @param writers the most that a task may open
     */
    record Write(Destination destination, ColumnRef report, int writers) implements Operator {
        public Write(Destination destination, ColumnRef report) {
            this(destination, report, Integer.MAX_VALUE);
        }
    }
}
