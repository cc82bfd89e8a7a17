package dev.troupe.execution.aggregate;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.summary.Summary;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.execution.operator.Explode;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.sort.Sorting;
import dev.troupe.execution.spill.SpilledRows;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.types.ArrayType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finishes the spilled partitions in which one group's values do not fit in memory. The arrays that a {@link Summary} is made of
 * stay out of the table: their values go through an external sort instead, and stream into the summaries.
 */
final class LargeGroups {
    private final Layout layout;
    private final Context context;
    private final Queue<SpilledRows> partitions = new ConcurrentLinkedQueue<>();

    /** The calls that are summaries, each with a column that follows those of a finished group row. */
    private final Map<Call, ColumnRef> summaries = new LinkedHashMap<>();

    /** The result, from those columns. */
    private final List<Expression> results;

    LargeGroups(Layout layout, Context context) {
        this.layout = layout;
        this.context = context;
        results = layout.results().stream().map(this::withoutSummaries).toList();
    }

    /** Whether any of the results takes less memory this way. */
    boolean canHelp() {
        return !summaries.isEmpty();
    }

    /** Any thread may call this, before {@link #send}. */
    void add(SpilledRows partition) {
        partitions.add(partition);
    }

    Job send(Route route) {
        List<ColumnRef> offered = Stream.concat(layout.finished().stream(), summaries.values().stream())
                .toList();
        return route.reusingWriters(shared -> new Job.Sequence(partitions.stream()
                .map(rows -> Job.defer(() -> context.scoped(
                        "aggregation", own -> new Partition(rows, own).send(shared.computing(results, offered)))))
                .toList()));
    }

    private Expression withoutSummaries(Expression result) {
        if (result instanceof Call call && Summary.of(call).isPresent()) {
            return summaries.computeIfAbsent(
                    call, _ -> new ColumnRef(layout.finished().size() + summaries.size(), "summary", call.type()));
        }
        return result.mapChildren(this::withoutSummaries);
    }

    /** The work on one partition, which has few groups. */
    private final class Partition {
        private final Input rows;
        private final Context own;
        private final GroupTable table;
        private final Map<Call, VectorBuilder> made = new LinkedHashMap<>();

        Partition(SpilledRows spilled, Context own) {
            this.own = own;
            rows = spilled.input(own.serial());
            table = layout.newMergeTable(own.memory());
            summaries.keySet().forEach(call -> made.put(call, VectorBuilder.of(call.type(), own.memory())));
        }

        Job send(Route route) {
            List<Job> steps = new ArrayList<>(List.of(mergeOtherStates()));
            summaries.keySet().stream()
                    .collect(Collectors.groupingBy(call -> layout.finished()
                            .indexOf((ColumnRef) call.arguments().getFirst())))
                    .forEach((state, calls) -> steps.add(
                            Job.defer(() -> own.scoped("aggregation", sort -> summarize(state, calls, sort)))));
            return new Job.Sequence(steps).then(() -> {
                Batch finished = layout.finish(table.groupRows());
                List<Vector> columns = Stream.concat(
                                IntStream.range(0, finished.width()).mapToObj(finished::column),
                                made.values().stream().map(VectorBuilder::vector))
                        .toList();
                return own.pump(SliceSource.inOrder(Batch.of(table.size(), columns), own.batchRows()), route);
            });
        }

        private Job mergeOtherStates() {
            ColumnSet read = ColumnSet.of(results);
            List<Expression> merged = IntStream.range(0, layout.groupRow().size())
                    .<Expression>mapToObj(column -> read.contains(
                                    layout.finished().get(column))
                            ? layout.groupRow().get(column)
                            : Literal.nullOf(layout.groupRow().get(column).type()))
                    .toList();
            return rows.into(Route.calling(table::add).computing(merged, layout.groupRow()));
        }

        /** Sorts the values of one state by group and value, and makes the summaries that {@code calls} ask for. */
        private Job summarize(int state, List<Call> calls, Context sort) {
            ColumnRef group = new ColumnRef(0, "group", Primitive.INT);
            ColumnRef array =
                    new ColumnRef(1, "values", layout.groupRow().get(state).type());
            ColumnRef value = new ColumnRef(2, "value", ((ArrayType) array.type()).elementType());
            long[] totals = sort.newLongs(table.size());
            Input values = new Input(
                    List.of(group, array, value),
                    rows.estimatedRows(),
                    next -> rows.into(next.after(() -> new Explode(
                                    new Operator.Explode(array, value, false), List.of(group, array), sort.batchRows()))
                            .after(() -> Transform.of(batch -> numbered(batch, state, totals)))));
            Summaries summarizing =
                    new Summaries(calls, calls.stream().map(made::get).toList(), totals);
            List<SortKey> order = List.of(new SortKey(group, true, true), new SortKey(value, true, true));
            return Sorting.sort(order, values, List.of(value), Route.calling(summarizing::add), sort)
                    .then(() -> Job.run(summarizing::finish));
        }

        /** The number of each row's group, and its array, whose length is added to that group's total. */
        private Batch numbered(Batch groupRows, int state, long[] totals) {
            ArrayVector arrays = (ArrayVector) groupRows.column(state);
            int[] ids = table.number(groupRows);
            long[] groups = new long[groupRows.size()];
            for (int row = 0; row < groups.length; row++) {
                groups[row] = ids[row];
                totals[ids[row]] += arrays.length(row);
            }
            return Batch.of(groups.length, List.of(new LongVector(groups, null), arrays));
        }
    }

    /** Makes a column of each of some summaries, from the values of all groups, which come in order. */
    private static final class Summaries {
        private final List<Summary> summaries;
        private final List<VectorBuilder> columns;
        private final long[] totals;
        private int group;

        /** How many of that group's values have come. */
        private long before;

        Summaries(List<Call> calls, List<VectorBuilder> columns, long[] totals) {
            summaries =
                    calls.stream().map(call -> Summary.of(call).orElseThrow()).toList();
            this.columns = columns;
            this.totals = totals;
        }

        void add(Batch sorted) {
            for (int start = 0; start < sorted.size(); ) {
                passEmptyGroups();
                int end = start + (int) Math.min(sorted.size() - start, totals[group] - before);
                Summary.Piece piece = new Summary.Piece(sorted.column(0), start, end, before, totals[group]);
                for (int i = 0; i < summaries.size(); i++) {
                    summaries.get(i).add(piece, columns.get(i));
                }
                before = piece.isLast() ? 0 : before + (end - start);
                group += piece.isLast() ? 1 : 0;
                start = end;
            }
        }

        void finish() {
            passEmptyGroups();
        }

        private void passEmptyGroups() {
            for (; group < totals.length && totals[group] == 0; group++) {
                columns.forEach(VectorBuilder::appendNull);
            }
        }
    }
}
