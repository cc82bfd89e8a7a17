package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.filter.FilterBoard;
import dev.troupe.execution.operator.Limit;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.execution.rows.Slice;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.rows.Subset;
import dev.troupe.execution.spill.SpillingStore;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The course of one join: store the build side, index it, publish its filters, probe, and return what remains. A build
 * side that does not fit takes the course of a {@link SpilledJoin}.
 */
public final class HashJoin {
    private final JoinShape shape;
    private final Input probe;
    private final Route route;
    private final JoinFilters filters;
    private final Context context;
    private @Nullable SpilledJoin spilled;

    HashJoin(JoinShape shape, Input probe, Route route, JoinFilters filters, Context context) {
        this.shape = shape;
        this.probe = probe;
        this.route = route;
        this.filters = filters;
        this.context = context;
    }

    /** Sends the columns {@code output} of the joined rows along {@code route}. The caller frees the context's memory. */
    public static Job job(
            Operator.HashJoin join,
            Input left,
            Input right,
            List<ColumnRef> output,
            Route route,
            FilterBoard filters,
            Context context) {
        JoinShape shape = JoinShape.of(join, left.columns(), right.columns(), output);
        Input probe = join.buildLeft() ? right : left;
        return new HashJoin(shape, probe, route, new JoinFilters(join.dynamicFilters(), filters), context)
                .store(join.buildLeft() ? left : right);
    }

    private Job store(Input build) {
        SpillingStore store = new SpillingStore(
                shape.stored(),
                JoinTable.bytesPerRow(shape),
                context,
                () -> spilled().newBuildWriter());
        Route into = Route.to(store::newWriter);
        if (shape.needsOnlyKeys() && shape.keys().isEmpty()) {
            into = Limit.before(into, 1, 0);
        } else if (shape.needsOnlyKeys() && RecentKeys.canSift(shape.stored())) {
            into = into.after(() -> Transform.of(new RecentKeys()::apply));
        }
        return build.into(into.computing(shape.stored(), build.columns()))
                .then(() -> store.then(this::index, this::probeOnDisk));
    }

    private synchronized SpilledJoin spilled() {
        if (spilled == null) {
            JoinShape plain = shape.withKeysAsColumns();
            spilled = new SpilledJoin(
                    plain, plain.stored().stream().map(ColumnRef.class::cast).toList(), 0, context);
        }
        return spilled;
    }

    private Job probeOnDisk() {
        return spilled()
                .probe(next -> probe.into(next.computing(shape.probeValues(), probe.columns())), filters, route);
    }

    /** Goes on from the build side's {@link JoinShape#stored} columns. */
    Job index(RowStore store) {
        if (store.size() == 0 && !shape.returnsUnmatchedProbeRows()) {
            return Job.nothing();
        }
        if (shape.padsProbeRows()) {
            store.add(BuildSide.nullRows(shape.stored(), 1));
        }
        return store.assemble(rows -> JoinTable.build(
                shape,
                new BuildSide(shape, rows),
                probe.estimatedRows(),
                context,
                table -> filters.around(shape, table, context, () -> probe(table))));
    }

    private Job probe(JoinTable table) {
        context.memory().endPledge();
        int rows = shape.hasRemainder() ? table.side().size() : 0;
        Marks marks =
                new Marks(context.newFlags(rows), context.newFlags(shape.kind() instanceof JoinKind.Mark ? rows : 0));
        Supplier<Transform> probes = !shape.isExistential()
                ? () -> new PairProbe(shape, table, marks, context.batchRows())
                : shape.buildLeft()
                        ? () -> new MarkingProbe(shape, table, marks, context.batchRows())
                        : () -> new ExistenceProbe(shape, table, context.batchRows());
        return probe.into(route.after(probes))
                .then(() -> rows == 0 ? Job.nothing() : context.pump(remainder(table.side(), marks), route));
    }

    /** The build rows that are returned now that their marks are final. */
    private BatchSource remainder(BuildSide side, Marks marks) {
        if (shape.nullAware()) {
            marks.settleNulls(side.keys().getFirst().values(), side.size());
        }
        int batchRows = Math.min(context.batchRows(), side.size());
        return new SliceSource(side.size(), batchRows, Math.ceilDiv(side.size(), context.batchRows()), () -> {
            Slice slice = new Slice();
            if (shape.isExistential()) {
                Verdict verdict = new Verdict(shape, shape.stored());
                return (from, count) -> verdict.on(slice.of(side.rows(), from, count), marks, from);
            }
            Subset unmatched = new Subset();
            Batch padding = BuildSide.nullRows(shape.probeColumns(), batchRows);
            List<Expression> offered = Stream.concat(shape.stored().stream(), shape.probeColumns().stream())
                    .toList();
            ColumnView view = new ColumnView(ColumnView.positions(shape.output(), offered));
            return (from, count) ->
                    view.of(unmatched.where(slice.of(side.rows(), from, count), marks.matched(), from, false), padding);
        });
    }
}
