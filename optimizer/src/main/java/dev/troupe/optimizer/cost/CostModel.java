package dev.troupe.optimizer.cost;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.SortKey;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Prices physical plans by the time that they take a node, in nanoseconds of one core. Work that is spread is divided
 * by the number of nodes; work that is single or replicated is not.
 */
public final class CostModel {
    private static final double SCAN_ROW = 0.5;
    private static final double SCAN_FILTER_COLUMN = 2;
    private static final double DYNAMIC_FILTER_ROW = 2;
    private static final double DECODE_BYTE = 0.25;
    private static final double EVALUATE = 1;

    private static final double BUILD_ROW = 15;
    private static final double COPY_BYTE = 0.5;
    private static final double PROBE_CACHED = 2;
    private static final double PROBE_MEMORY = 10;
    private static final double TEST_PAIR = 4;
    private static final double EMIT_ROW = 2;
    private static final double GATHER_BYTE = 0.1;

    /** A hash table of this many rows stays in the processor's cache. */
    private static final double CACHED_ROWS = 50_000;

    private static final double GROUP = 25;
    private static final double COMPARE = 4;

    private static final double STAGE = 1_000_000;
    /** A dynamic filter's parts are made, pulled and merged, and the stage that it thins out cannot start before. */
    private static final double FILTER_ACROSS_EXCHANGE = 5_000_000;

    private static final double FILTER_PART = 50_000;
    private static final double FILTER_KEY_BYTES = 2;
    private static final double EXCHANGE_ROW = 30;
    private static final double EXCHANGE_BYTE = 2;
    private static final double KEEP_BYTE = 1;

    /** Noise multiplies or divides the cost of a step by up to this much. */
    private static final double MOST_NOISE = 1e4;

    private final int nodes;
    private final Wishes wishes;
    private final @Nullable SplittableRandom noise;

    /** With a {@code seed} other than 0 all prices are wrong at random, so that tests meet the plans that never win. */
    public CostModel(int nodes, Wishes wishes, long seed) {
        this.wishes = wishes;
        this.noise = seed == 0 ? null : new SplittableRandom(seed);
        this.nodes = nodes;
    }

    /** A step over its inputs, in no order. */
    public Choice price(Group group, Step step, List<Choice> inputs, Distribution distribution) {
        return price(group, step, inputs, distribution, List.of(), group.rows());
    }

    public Choice price(
            Group group, Step step, List<Choice> inputs, Distribution distribution, List<SortKey> order, double rows) {
        double share = share(distribution);
        double cost = switch (step) {
            case Step.Join join -> join(join, group, inputs, rows, share);
            case Step.Read(Logical.Read read) -> share * scan(read, group, rows);
            case Step.Reuse _ -> share * rows * EMIT_ROW;
            case Step.Run(Operator operator) -> share * run(operator, group, inputs, rows);
            case Step.Exchange _ ->
                exchange(group, rows, Math.max(share, share(inputs.getFirst().distribution())));
        };
        if (noise != null) {
            cost *= Math.pow(MOST_NOISE, noise.nextDouble(-1, 1));
        }
        int defied = step instanceof Step.Join join ? wishes.defiedBy(join, inputs) : 0;
        for (Choice input : inputs) {
            cost += input.cost();
            defied += input.defied();
        }
        return new Choice(group, step, inputs, distribution, order, rows, cost, defied);
    }

    /** What it takes to put the rows of a plan into a hash table, beyond computing them. */
    public double build(Choice side) {
        return share(side.distribution())
                * side.rows()
                * (BUILD_ROW + COPY_BYTE * side.group().width());
    }

    /** What it takes to keep the rows of a plan for several readers, beyond computing them. */
    public double keep(Choice producer) {
        return STAGE
                + share(producer.distribution())
                        * producer.rows()
                        * (EMIT_ROW + KEEP_BYTE * producer.group().width());
    }

    /**
     * Whether a dynamic filter of so many {@code keys} is worth sending across an exchange, to remove so many rows of a
     * table. The wait counts for less here than between plans: a filter that is missed costs far more than a needless one.
     */
    public boolean paysToSend(double keys, double removed, Group table) {
        // Each node pulls a part from every other, and a Bloom filter's parts are each as long as the whole.
        double traffic = nodes * (FILTER_PART + keys * FILTER_KEY_BYTES * EXCHANGE_BYTE);
        return noise != null || removed * (EXCHANGE_ROW + EXCHANGE_BYTE * table.width()) / nodes > STAGE + traffic;
    }

    /** The part of a table with so many buckets that the node with the most of them has. */
    public double busiestShare(int buckets) {
        return (double) Math.ceilDiv(buckets, nodes) / buckets;
    }

    private double share(Distribution distribution) {
        if (distribution instanceof Distribution.Hashed hashed && hashed.isBucketed()) {
            return busiestShare(hashed.buckets());
        }
        return distribution == Distribution.Simple.SINGLE || distribution == Distribution.Simple.REPLICATED
                ? 1
                : 1.0 / nodes;
    }

    /** A filter that does not pay counts as saving nothing. Counted as a loss, it would make the larger side the build side. */
    private static double exchange(Group group, double rows, double share) {
        double perRow = share * (EXCHANGE_ROW + EXCHANGE_BYTE * group.width());
        return STAGE + Math.min(rows * perRow + FILTER_ACROSS_EXCHANGE, Math.max(rows, group.rows()) * perRow);
    }

    /** Columns are decoded lazily: only the rows that pass all filters pay for those that no filter reads. */
    private static double scan(Logical.Read read, Group group, double rows) {
        double all = (double) read.scan().table().rowCount();
        double dynamicFilters = rows < group.rows() ? group.rows() * DYNAMIC_FILTER_ROW : 0;
        return all
                        * (SCAN_ROW
                                + SCAN_FILTER_COLUMN
                                        * And.conjuncts(read.filter()).size())
                + dynamicFilters
                + rows * DECODE_BYTE * group.width();
    }

    private double join(Step.Join step, Group group, List<Choice> inputs, double rows, double share) {
        Logical.Join join = step.join();
        Choice build = inputs.get(step.build());
        Choice probe = inputs.get(step.probe());
        double lookup = join.estimate().hasDenseKey(step.buildLeft())
                ? Math.min(lookup(build.rows() * share(build.distribution())), 2 * PROBE_CACHED)
                : lookup(build.rows() * share(build.distribution()));
        double tests = testsPairs(join) ? join.estimate().pairs() * rows / group.rows() * TEST_PAIR : 0;
        double emit = rows * (EMIT_ROW + GATHER_BYTE * build.group().width());
        return build(build) + share * (probe.rows() * lookup + tests + emit);
    }

    private static boolean testsPairs(Logical.Join join) {
        if (!(join.residual() instanceof Literal)) {
            return true;
        }
        return join.kind() instanceof JoinKind.Mark(ColumnRef _, Expression test)
                && !(test instanceof Literal)
                && !(join.keys().isEmpty()
                        && test instanceof Comparison equality
                        && equality.operator() == Comparison.Operator.EQUAL);
    }

    /** Finding a key among {@code entries}, of which the cache holds ever less. */
    private static double lookup(double entries) {
        double cached = Math.min(1, CACHED_ROWS / entries);
        return cached * PROBE_CACHED + (1 - cached) * PROBE_MEMORY;
    }

    private static double run(Operator operator, Group group, List<Choice> inputs, double rows) {
        double input = inputs.isEmpty() ? rows : inputs.getFirst().rows();
        return switch (operator) {
            case Operator.HashAggregate aggregate ->
                input
                                * (lookup(rows) * Math.min(2, aggregate.keys().size())
                                        + EVALUATE * aggregate.aggregations().size())
                        + rows * (GROUP + COPY_BYTE * group.width());
            case Operator.GroupingSets sets ->
                input
                                * sets.finestCount()
                                * (2 * lookup(rows)
                                        + EVALUATE * sets.aggregations().size())
                        + rows * (GROUP + COPY_BYTE * group.width());
            case Operator.Sort _, Operator.Window _, Operator.MapPartitions _ -> sort(rows, group);
            case Operator.TopN _ -> input * COMPARE + sort(rows, group);
            case Operator.Filter _ -> input * EVALUATE;
            case Operator.Project _,
                    Operator.Expand _,
                    Operator.Explode _,
                    Operator.Constants _,
                    Operator.UnionAll _,
                    Operator.Limit _ -> rows * EVALUATE;
            case Operator.TableScan _, Operator.ExchangeRead _, Operator.HashJoin _, Operator.Write _ ->
                throw new IllegalArgumentException("Not priced here: " + operator);
        };
    }

    private static double sort(double rows, Group group) {
        return rows * (COMPARE * Math.log1p(rows) + COPY_BYTE * group.width());
    }
}
