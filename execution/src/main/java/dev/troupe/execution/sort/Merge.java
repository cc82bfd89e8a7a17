package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Progress;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.spill.SpilledRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Merges sorted runs in rounds, without ever comparing two rows. Blocks are read in the order of their first keys. A
 * round sorts some more of them together with what the last one left, and then all rows up to the first of its latest
 * block are final, since no unread block starts earlier. That leaves at most about a block of each run.
 */
final class Merge {
    /** A round reads blocks for one part in so many of the allowance. What it is left, and leaves, takes as much each. */
    private static final int ALLOWANCE_PARTS = 4;

    /** Unless there are very many runs, a larger round would only miss the cache. */
    private static final long ROUND_BYTES = 32 << 20;

    private final Ranking ranking;
    private final int runCount;
    private final int workBytesPerRow;
    private final boolean findTies;
    private final Context context;
    private final BooleanSupplier satisfied;
    private final Function<Stretch, Job> next;
    private final Function<SpilledRows.Block, Batch> reader;

    /** Run by run. */
    private final List<SpilledRows.Block> blocks = new ArrayList<>();

    /** The numbers of the blocks, in the order of their first keys. */
    private final int[] forecast;

    /** The runs are in one file, and are used up. */
    Merge(
            Ranking ranking,
            List<SortedRun> runs,
            int workBytesPerRow,
            boolean findTies,
            Context context,
            BooleanSupplier satisfied,
            Function<Stretch, Job> next) {
        this.ranking = ranking;
        this.workBytesPerRow = workBytesPerRow;
        this.findTies = findTies;
        this.context = context;
        this.satisfied = satisfied;
        this.next = next;
        runCount = runs.size();
        reader = runs.getFirst().rows().newReader();
        Ranking ofKeys = ranking.ofKeys();
        BatchBuilder firstKeys =
                new BatchBuilder(ofKeys.columns().stream().map(ColumnRef::type).toList(), context.memory());
        for (SortedRun run : runs) {
            blocks.addAll(run.rows().blocks());
            run.moveFirstKeys(firstKeys);
        }
        forecast = ofKeys.sort(firstKeys.batch(), false, context).atOnce();
        firstKeys.release();
    }

    /** How many runs can be merged at once, if a block needs so many bytes. */
    static int mostRuns(long blockNeed, Context context) {
        return Math.clamp(
                context.memory().allowance() / ALLOWANCE_PARTS / Math.max(1, blockNeed), 0, Integer.MAX_VALUE);
    }

    Job start() {
        return new Round(0).run();
    }

    private final class Round {
        private final Context own = context.child();
        private final RowStore store = new RowStore(ranking.columns(), own);

        // Its places in the forecast.
        private final int from;
        private final int to;

        /** The stored row that starts the latest block. */
        private int lastFinalRow;

        Round(int from) {
            this.from = from;
            long left = Math.min(ROUND_BYTES, context.memory().allowance() / ALLOWANCE_PARTS);
            int end = from;
            while (end < forecast.length && (left > 0 || end - from < runCount)) {
                left -= blocks.get(forecast[end++]).need(workBytesPerRow);
            }
            to = end;
        }

        Job run() {
            // Read run by run, rows that tie mostly keep the order in which they came.
            int[] numbers = Arrays.stream(forecast, from, to).sorted().toArray();
            return new Job.Parallel(numbers.length, 1, i -> () -> read(numbers[i]))
                    .then(() -> store.assemble(rows -> {
                        RadixSort sort = ranking.sort(rows, findTies, own);
                        return sort.inParallel(order -> pass(ranking.sorted(rows, order, sort)));
                    }));
        }

        private Progress read(int block) {
            if (block == forecast[to - 1]) {
                lastFinalRow = (int) store.size();
            }
            store.add(reader.apply(blocks.get(block)));
            return Progress.DONE;
        }

        private Job pass(SortedRows sorted) {
            int first = from == 0 ? 0 : 1;
            if (to == forecast.length) {
                return next.apply(new Stretch(sorted, first, sorted.size(), true));
            }
            int last = sorted.size() - 1;
            while (sorted.order()[last] != lastFinalRow) {
                last--;
            }
            // The last final row goes along, and stays in front since the sort is stable.
            Round following = new Round(to);
            SliceSource.Slicer rest = sorted.newSlicer(0);
            for (int at = last; at < sorted.size(); at += context.batchRows()) {
                following.store.add(rest.slice(at, Math.min(context.batchRows(), sorted.size() - at)));
            }
            return next.apply(new Stretch(sorted, first, last + 1, false)).then(() -> {
                own.memory().close();
                return satisfied.getAsBoolean() ? Job.nothing() : following.run();
            });
        }
    }
}
