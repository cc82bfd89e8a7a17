package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.spill.SpillWriter;
import dev.troupe.execution.spill.SpilledRows;
import java.util.List;

/** Rows on disk in order, with the keys of each block's first row in memory. */
final class SortedRun {
    /** Blocks are cut as for so many writers, so that a merge has room for some of each of about as many runs. */
    private static final int RUNS_PER_MERGE = 128;

    private final SpilledRows rows;
    private final BatchBuilder firstKeys;
    private final int[] keys;

    SortedRun(Ranking ranking, Context context) {
        List<ColumnRef> keyColumns = ranking.ofKeys().columns();
        rows = new SpilledRows(ranking.columns(), context);
        firstKeys = new BatchBuilder(keyColumns.stream().map(ColumnRef::type).toList(), context.memory());
        keys = ColumnView.positions(keyColumns, ranking.columns());
    }

    /** Appends the positions from {@code from} up to {@code to}. */
    void append(SortedRows sorted, int from, int to) {
        int known = rows.blocks().size();
        SpillWriter writer = rows.newWriter(RUNS_PER_MERGE);
        writer.append(sorted.rows(), sorted.order(), from, to);
        writer.finish();
        int[] firsts = new int[rows.blocks().size() - known];
        for (int i = 0, position = from; i < firsts.length; i++) {
            firsts[i] = sorted.order()[position];
            position += rows.blocks().get(known + i).rows();
        }
        firstKeys.append(new ColumnView(keys).of(sorted.rows()), firsts, firsts.length);
    }

    SpilledRows rows() {
        return rows;
    }

    /** Appends the first keys to {@code all}, and gives them up. */
    void moveFirstKeys(BatchBuilder all) {
        all.append(firstKeys.batch());
        firstKeys.release();
    }
}
