package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.rows.Slice;
import dev.troupe.execution.sort.Sorting;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the {@link RangeIndex} of a table, if its join has inequalities and its chains are long. */
final class RangeIndexer {
    private static final int SAMPLES = 32;

    /** If no more than this many rows follow a row in its chain as a rule, it is quicker to test them all. */
    private static final int SHORT_TAIL = 6;

    private static final int LONGEST_TAIL_COUNTED = SAMPLES * SHORT_TAIL;

    private final List<Inequality> inequalities;
    private final JoinTable table;
    private final Context work;
    private final Operands operands;
    private final List<VectorBuilder> values;

    /** For each row the head of its chain, or for one that can match nothing a number above all heads. */
    private final long[] heads;

    private int matchable;
    private boolean failed;

    private RangeIndexer(List<Inequality> inequalities, JoinShape shape, JoinTable table, Context work) {
        this.inequalities = inequalities;
        this.table = table;
        this.work = work;
        operands = new Operands(inequalities.stream().map(Inequality::build).toList(), shape.payload());
        values = inequalities.stream()
                .map(each -> VectorBuilder.of(each.build().type(), work.memory()))
                .toList();
        values.forEach(builder -> builder.ensureCapacity(table.side().size()));
        heads = work.newLongs(table.side().size());
        Arrays.fill(heads, heads.length);
    }

    /** Goes on with the table, with or without an index. */
    static Job build(JoinShape shape, JoinTable table, Context context, Function<JoinTable, Job> next) {
        int rows = table.side().size();
        List<Inequality> inequalities =
                hasLongChains(table.index().links(), rows) ? Inequality.toSearchBy(shape) : List.of();
        if (inequalities.isEmpty()) {
            return next.apply(table);
        }
        RangeIndexer indexer = new RangeIndexer(inequalities, shape, table, context.child());
        return Job.overRows(rows, 1, indexer::read)
                .then(() -> indexer.finish(context, indexed -> {
                    indexer.work.memory().close();
                    return next.apply(indexed);
                }));
    }

    private static boolean hasLongChains(int @Nullable [] links, int rows) {
        int steps = 0;
        for (int sample = 0; links != null && sample < SAMPLES; sample++) {
            int row = links[(int) ((long) sample * rows / SAMPLES)];
            for (; row != ChainIndex.END && steps <= LONGEST_TAIL_COUNTED; row = links[row]) {
                steps++;
            }
        }
        return steps > LONGEST_TAIL_COUNTED;
    }

    private void read(int from, int to) {
        int count = to - from;
        List<Vector> computed =
                failed ? null : operands.of(new Slice().of(table.side().rows(), from, count));
        if (computed == null) {
            failed = true;
            return;
        }
        for (int i = 0; i < values.size(); i++) {
            values.get(i).append(computed.get(i), count);
        }
        Pairs found = table.findOwnRows(from, count);
        for (int i = 0; i < found.count; i++) {
            int row = found.probeRows[i];
            if (!computed.getFirst().isNull(row) && !computed.getLast().isNull(row)) {
                heads[from + row] = found.buildRows[i];
                matchable++;
            }
        }
    }

    private Job finish(Context context, Function<JoinTable, Job> next) {
        if (failed) {
            return next.apply(table);
        }
        Inequality sorting = inequalities.getFirst();
        List<SortKey> keys = List.of(
                new SortKey(new ColumnRef(0, "chain", Primitive.BIGINT), true, true),
                new SortKey(new ColumnRef(1, "operand", sorting.build().type()), sorting.below(), true));
        Batch columns = Batch.of(
                heads.length,
                List.of(new LongVector(heads, null), values.getFirst().vector()));
        return Sorting.orderOf(columns, keys, work, order -> next.apply(table.with(index(order, context))));
    }

    private RangeIndex index(int[] order, Context context) {
        int[] rows = context.newInts(matchable);
        System.arraycopy(order, 0, rows, 0, matchable);
        List<Vector> sorted = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            VectorBuilder builder = VectorBuilder.of(inequalities.get(i).build().type(), context.memory());
            builder.append(values.get(i).vector(), rows, matchable);
            sorted.add(builder.vector());
        }
        return new RangeIndex(inequalities, heads, rows, sorted, context);
    }
}
