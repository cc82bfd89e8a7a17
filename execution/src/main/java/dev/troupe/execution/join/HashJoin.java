package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.filter.FilterBoard;
import dev.troupe.execution.filter.FilterBuilder;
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
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The course of one join: store the build side, index it, publish its filters, probe, and return what remains. */
public final class HashJoin {
    private final JoinShape shape;
    private final List<Operator.FilterSource> sources;
    private final Input probe;
    private final Route route;
    private final FilterBoard filters;
    private final Context context;

    private HashJoin(
            JoinShape shape,
            List<Operator.FilterSource> sources,
            Input probe,
            Route route,
            FilterBoard filters,
            Context context) {
        this.shape = shape;
        this.sources = sources;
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
        return new HashJoin(shape, join.dynamicFilters(), probe, route, filters, context)
                .store(join.buildLeft() ? left : right);
    }

    private Job store(Input build) {
        RowStore store = new RowStore(shape.stored(), context);
        Route into = Route.to(() -> store);
        if (shape.needsOnlyKeys() && shape.keys().isEmpty()) {
            into = Limit.before(into, 1, 0);
        } else if (shape.needsOnlyKeys() && RecentKeys.canSift(shape.stored())) {
            into = into.after(() -> Transform.of(new RecentKeys()::apply));
        }
        return build.into(into.computing(shape.stored(), build.columns())).then(() -> {
            if (shape.padsProbeRows()) {
                store.add(BuildSide.nullRows(shape.stored(), 1));
            }
            return store.assemble(rows -> index(new BuildSide(shape, rows)));
        });
    }

    private Job index(BuildSide side) {
        if (side.size() == 0 && !shape.returnsUnmatchedProbeRows()) {
            return Job.nothing();
        }
        return JoinTable.build(shape, side, probe.estimatedRows(), context, table -> {
            List<Job> jobs = new ArrayList<>();
            sources.forEach(source -> jobs.add(Job.defer(() -> publish(source, table))));
            jobs.add(Job.defer(() -> probe(table)));
            jobs.add(Job.run(() -> sources.forEach(source -> filters.withdraw(source.filterId()))));
            return new Job.Sequence(jobs);
        });
    }

    private Job publish(Operator.FilterSource source, JoinTable table) {
        long tests = filters.audience(source.filterId());
        if (tests == 0) {
            return Job.nothing();
        }
        BuildSide side = table.side();
        BuildSide.Key key = side.keys().get(source.key());
        DataType type = shape.keys().get(source.key()).build().type();
        return new FilterBuilder(key.values(), side.size(), type, context)
                .build(key.bounds(), table.exactKeys(), tests, filter -> filters.publish(source.filterId(), filter));
    }

    private Job probe(JoinTable table) {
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
