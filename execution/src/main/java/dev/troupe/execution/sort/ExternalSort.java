package dev.troupe.execution.sort;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.rows.RowStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sort whose rows do not fit. Each thread writes sorted runs, and a {@link Merge} reads them, after others if they are many. */
final class ExternalSort {
    /** Sorting and writing a run is one step, which must not take long. */
    private static final long MOST_RUN_BYTES = 128 << 20;

    private static final int FEWEST_RUNS_PER_MERGE = 8;

    private final Ranking ranking;
    private final int workBytesPerRow;
    private final Context context;
    private final List<SortedRun> runs = Collections.synchronizedList(new ArrayList<>());

    /** {@code workBytesPerRow} is what it takes to sort a stretch and to use it. */
    ExternalSort(Ranking ranking, int workBytesPerRow, Context context) {
        this.ranking = ranking;
        this.workBytesPerRow = workBytesPerRow;
        this.context = context;
    }

    BatchSink.Writer newWriter() {
        return new BatchSink.Writer() {
            private Context own = context.child().serial();
            private RowStore store = new RowStore(ranking.columns(), own);

            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                store.add(batch);
                long need = own.memory().bytes() + store.bytesToCome(RadixSort.BYTES_PER_ROW);
                if (need >= Math.min(MOST_RUN_BYTES, context.memory().allowance() / context.threads())) {
                    finish();
                    own = context.child().serial();
                    store = new RowStore(ranking.columns(), own);
                }
                return null;
            }

            @Override
            public void finish() {
                if (store.size() > 0) {
                    writeRun(store.assembleAtOnce(), own);
                }
                own.memory().close();
            }
        };
    }

    /** Gives {@code next} all rows, stretch by stretch, or until {@code satisfied}. */
    Job merge(boolean findTies, BooleanSupplier satisfied, Function<Stretch, Job> next) {
        double blockNeed = runs.stream()
                .flatMap(run -> run.rows().blocks().stream().limit(1))
                .mapToLong(block -> block.need(workBytesPerRow))
                .average()
                .orElse(1);
        return thinOut(0, Math.max(FEWEST_RUNS_PER_MERGE, Merge.mostRuns((long) blockNeed, context)))
                .then(() -> context.scoped(
                        "sort",
                        own -> new Merge(ranking, runs, workBytesPerRow, findTies, own, satisfied, next).start()));
    }

    private void writeRun(Batch rows, Context own) {
        RadixSort sort = ranking.sort(rows, ranking.isLimited() && !ranking.isPositional(), own);
        SortedRows sorted = ranking.sorted(rows, sort.atOnce(), sort);
        SortedRun run = new SortedRun(ranking, context);
        run.append(sorted, 0, ranking.isLimited() ? ranking.fromTheTop().cut(sorted) : sorted.size());
        runs.add(run);
    }

    /** Merges neighbouring runs, from {@code at} on and round again, until at most so many are left. */
    private Job thinOut(int at, int most) {
        if (runs.size() <= most) {
            return Job.nothing();
        }
        int from = at + 1 < runs.size() ? at : 0;
        List<SortedRun> some = runs.subList(from, Math.min(runs.size(), from + Math.min(most, runs.size() - most + 1)));
        SortedRun merged = new SortedRun(ranking, context);
        return context.scoped(
                        "sort",
                        own -> new Merge(
                                        ranking,
                                        some,
                                        workBytesPerRow,
                                        false,
                                        own,
                                        () -> false,
                                        stretch -> Job.run(
                                                () -> merged.append(stretch.sorted(), stretch.from(), stretch.to())))
                                .start())
                .then(() -> {
                    some.clear();
                    some.add(merged);
                    return thinOut(from + 1, most);
                });
    }
}
