package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.execution.spill.SpillPartitions;
import dev.troupe.execution.spill.SpilledRows;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A join whose build side does not fit. Both sides go to disk in partitions, and each pair of those is joined by the
 * first of these ways that works:
 *
 * <ol>
 *   <li>in memory, with the smaller side built;
 *   <li>partitioned again, as long as that makes it smaller;
 *   <li>for a hot key or a nested loop, one side in chunks that fit, each of which meets all rows of the other.
 * </ol>
 */
final class SpilledJoin {
    /** Its keys are plain columns. */
    private final JoinShape shape;

    private final int bytesPerRow;
    private final int depth;
    private final Context context;
    private final SpillPartitions builds;
    private final SpillPartitions probes;

    SpilledJoin(JoinShape shape, List<ColumnRef> buildColumns, int depth, Context context) {
        this.shape = shape;
        bytesPerRow = JoinTable.bytesPerRow(shape);
        this.depth = depth;
        this.context = context;
        builds = new SpillPartitions(
                buildColumns, shape.keys().stream().map(JoinShape.Key::build).toList(), depth, context);
        probes = new SpillPartitions(
                shape.probeColumns(),
                shape.keys().stream().map(JoinShape.Key::probe).toList(),
                depth,
                context);
    }

    BatchSink.Writer newBuildWriter() {
        return shape.nullAware() && !shape.buildLeft()
                ? witnessing(builds, shape.keys().getFirst().build())
                : builds.newWriter();
    }

    /** Takes the probe side, once the build side has been written, and sends the joined rows along {@code route}. */
    Job probe(Function<Route, Job> probe, JoinFilters filters, Route route) {
        Supplier<BatchSink.Writer> writers = () -> shape.nullAware() && shape.buildLeft()
                ? witnessing(probes, shape.keys().getFirst().probe())
                : probes.newWriter();
        return filters.around(shape, builds.all(), context, () -> probe.apply(Route.to(writers)))
                .then(() -> {
                    long whole = Math.min(need(builds), need(probes));
                    return route.reusingWriters(shared ->
                            new Job.Sequence(IntStream.range(0, builds.all().size())
                                    .mapToObj(i -> Job.defer(() -> shared.isSatisfied()
                                            ? Job.nothing()
                                            : context.scoped(
                                                    "hash join",
                                                    own -> join(
                                                            new Pair(
                                                                    shape,
                                                                    builds.all().get(i),
                                                                    probes.all().get(i)),
                                                            whole,
                                                            shared,
                                                            own))))
                                    .toList()));
                });
    }

    /** Two sides on disk. */
    private record Pair(JoinShape shape, SpilledRows build, SpilledRows probe) {
        Pair reversed() {
            return new Pair(shape.reversed(build.columns()), probe, build);
        }

        Pair as(JoinKind kind, List<ColumnRef> output) {
            return new Pair(shape.withLeftBuilt(kind, build.columns(), output), build, probe);
        }
    }

    /** {@code whole} is the need of the smaller side before it was partitioned. */
    private Job join(Pair given, long whole, Route route, Context own) {
        Pair pair = need(given.probe()) < need(given.build()) ? given.reversed() : given;
        long need = need(pair.build());
        long rows = pair.build().rows();
        if (rows <= own.batchRows()
                || (rows <= RowStore.ROOMY_ROWS && own.memory().tryPledge(need))) {
            return inMemory(pair.shape(), pair.build(), pair.probe(), route, own);
        }
        if (depth + 1 < SpillPartitions.MOST_DEPTH && need < whole / 4 * 3) {
            SpilledJoin finer = new SpilledJoin(pair.shape(), pair.build().columns(), depth + 1, own);
            return pair.build()
                    .input(own)
                    .into(Route.to(finer::newBuildWriter))
                    .then(() -> finer.probe(pair.probe().input(own)::into, JoinFilters.none(), route));
        }
        if (pair.shape().kind() == JoinKind.Simple.FULL) {
            return fullInChunks(pair, route, own);
        }
        return inChunks(pair.shape().judgesProbeRows() ? pair.reversed() : pair, 0, route, own);
    }

    /** The outer join that keeps one side, and then the rows of the other that have no match. */
    private static Job fullInChunks(Pair pair, Route route, Context context) {
        List<ColumnRef> output = pair.shape().output();
        List<ColumnRef> others = pair.probe().columns();
        List<Expression> padded = output.stream()
                .<Expression>map(column -> others.contains(column) ? column : Literal.nullOf(column.type()))
                .toList();
        return inChunks(pair.as(JoinKind.Simple.LEFT, output), 0, route, context)
                .then(() -> inChunks(
                        pair.reversed().as(JoinKind.Simple.ANTI, others), 0, route.computing(padded, others), context));
    }

    /** For a join that passes no judgement on probe rows, whose result is therefore the union of those of its chunks. */
    private static Job inChunks(Pair pair, int from, Route route, Context context) {
        if (from == pair.build().blocks().size() || route.isSatisfied()) {
            return Job.nothing();
        }
        long bytes = Math.min(context.memory().allowance(), (long) RowStore.ROOMY_ROWS * JoinTable.BYTES_PER_ROW);
        int to = pair.build().endOfRun(from, bytes, JoinTable.bytesPerRow(pair.shape()));
        return context.scoped(
                        "hash join",
                        own -> inMemory(pair.shape(), pair.build().part(from, to), pair.probe(), route, own))
                .then(() -> inChunks(pair, to, route, context));
    }

    private static Job inMemory(JoinShape shape, SpilledRows build, SpilledRows probe, Route route, Context context) {
        RowStore store = new RowStore(shape.stored(), context);
        return build.input(context)
                .into(Route.to(() -> store).computing(shape.stored(), build.columns()))
                .then(() -> new HashJoin(shape, probe.input(context), route, JoinFilters.none(), context).index(store));
    }

    /**
     * A writer for the right side of a null-aware join, every partition of which must know whether that side has rows, and
     * NULLs. It gives them all its first row and its first NULL: to such a join a repeated row makes no other difference.
     */
    private static BatchSink.Writer witnessing(SpillPartitions partitions, Expression key) {
        int column = partitions.all().getFirst().columns().indexOf(key);
        SpillPartitions.Dealer dealer = partitions.newWriter();
        return new BatchSink.Writer() {
            private boolean sawRow;
            private boolean sawNull;

            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                boolean[] nulls = batch.column(column).nulls();
                for (int row = 0; nulls != null && !sawNull && row < batch.size(); row++) {
                    if (nulls[row]) {
                        sawNull = true;
                        dealer.broadcast(batch, row);
                    }
                }
                if (!sawRow && !sawNull) {
                    dealer.broadcast(batch, 0);
                }
                sawRow = true;
                return dealer.write(batch);
            }

            @Override
            public void finish() {
                dealer.finish();
            }
        };
    }

    private long need(SpillPartitions partitions) {
        return partitions.all().stream().mapToLong(this::need).sum();
    }

    private long need(SpilledRows rows) {
        return rows.need(bytesPerRow);
    }
}
