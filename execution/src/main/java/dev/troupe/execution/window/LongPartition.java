package dev.troupe.execution.window;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.Accumulator;
import dev.troupe.columnar.aggregate.Groups;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Progress;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.execution.spill.SpillWriter;
import dev.troupe.execution.spill.SpilledRows;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One partition on disk, in order, which is computed a run of blocks at a time. Each run is read as an {@link Excerpt},
 * along with the blocks within {@link Reach}. Each row is written with the position of its first peer and its dense rank.
 */
final class LongPartition {
    /** For an excerpt's order and ties, and a second copy of a column. */
    private static final int WORK_BYTES_PER_ROW = 16;

    private final WindowLayout layout;
    private final Context context;
    private final int width;
    private final SpilledRows rows;
    private final SpillWriter writer;
    private final Function<SpilledRows.Block, Batch> reader;

    /** For each fold, the state of each block. */
    private final Map<Surroundings.Fold, Vector> blockStates = new HashMap<>();

    /** For each choice, the blocks that are known to have no row that counts. */
    private final Map<Surroundings.Choice, BitSet> barren = new HashMap<>();

    /** The position of each block, and last the size. */
    private int[] starts = {};

    private int size;
    private int firstPeer;
    private int denseRank;

    /** It closes the context's account when it has been sent. */
    LongPartition(WindowLayout layout, Context context) {
        this.layout = layout;
        this.context = context;
        List<ColumnRef> columns = new ArrayList<>(layout.storedColumns());
        width = columns.size();
        columns.add(new ColumnRef(layout.offered().size(), "first peer", Primitive.INT));
        columns.add(new ColumnRef(layout.offered().size() + 1, "dense rank", Primitive.INT));
        rows = new SpilledRows(columns, context);
        writer = rows.newWriter(1);
        reader = rows.newReader();
    }

    /** Appends the positions from {@code from} up to {@code to}. */
    void append(SortedRows sorted, int from, int to) {
        if (to - from >= Integer.MAX_VALUE - size) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED, "One partition of a window cannot have more than 2 billion rows.");
        }
        SliceSource.Slicer slicer = sorted.newSlicer(0);
        ColumnView both = new ColumnView(IntStream.range(0, width + 2).toArray());
        Scratch scratch = new Scratch();
        for (int at = from; at < to; at += context.batchRows()) {
            int count = Math.min(context.batchRows(), to - at);
            long[] firstPeers = scratch.longs(count);
            long[] denseRanks = scratch.highs(count);
            for (int i = 0; i < count; i++, size++) {
                if (size == 0 || sorted.startsPeers(at + i)) {
                    firstPeer = size;
                    denseRank++;
                }
                firstPeers[i] = firstPeer;
                denseRanks[i] = denseRank;
            }
            writer.write(both.of(
                    slicer.slice(at, count),
                    Batch.of(count, List.of(new LongVector(firstPeers, null), new LongVector(denseRanks, null)))));
        }
    }

    /** Computes the window for all rows. */
    Job send(Route route) {
        writer.finish();
        starts = new int[blockCount() + 1];
        for (int block = 0; block < blockCount(); block++) {
            starts[block + 1] = starts[block] + rows.blocks().get(block).rows();
        }
        return sendFrom(0, route).then(() -> Job.run(context.memory()::close));
    }

    int size() {
        return size;
    }

    int blockCount() {
        return rows.blocks().size();
    }

    /** Valid until the next call. */
    Batch read(int block) {
        return reader.apply(rows.blocks().get(block));
    }

    DataType type(int column) {
        return rows.columns().get(column).type();
    }

    Batch storedColumns(Batch batch) {
        return Batch.of(
                batch.size(), IntStream.range(0, width).mapToObj(batch::column).toList());
    }

    long[] firstPeers(Batch batch) {
        return ((LongVector) batch.column(width)).values();
    }

    Vector denseRanks(Batch batch) {
        return batch.column(width + 1);
    }

    Vector blockStates(Surroundings.Fold fold) {
        return Objects.requireNonNull(blockStates.get(fold));
    }

    BitSet barren(Surroundings.Choice choice) {
        return barren.computeIfAbsent(choice, _ -> new BitSet());
    }

    private Job sendFrom(int from, Route route) {
        if (from == blockCount() || route.isSatisfied()) {
            return Job.nothing();
        }
        int wanted =
                rows.endOfRun(from, context.memory().allowance() / 2, WORK_BYTES_PER_ROW + layout.workBytesPerRow());
        int low = firstInReach(from);
        int high = endOfReach(wanted);
        boolean whole = low == 0 && high == blockCount();
        int to = whole ? high : wanted;
        return (from == 0 && !whole ? outline() : Job.nothing())
                .then(() -> context.scoped("frame of a window", own -> {
                    RowStore store = new RowStore(rows.columns(), own);
                    return rows.part(low, high)
                            .input(own.serial())
                            .into(Route.to(() -> store))
                            .then(() -> store.assemble(batch -> {
                                Excerpt excerpt = new Excerpt(this, low, high, starts[low], batch, own);
                                return own.pump(
                                        new WindowSource(
                                                layout,
                                                excerpt.sorted(),
                                                starts[from] - starts[low],
                                                starts[to] - starts[low],
                                                excerpt,
                                                own),
                                        route);
                            }));
                }))
                .then(() -> sendFrom(to, route));
    }

    private int firstInReach(int block) {
        long position = Math.max(0, starts[block] - layout.reach().before());
        return blockAt(layout.reach().earlierPeers() ? Math.min(position, firstPeers(read(block))[0]) : position);
    }

    private int endOfReach(int end) {
        int withRows =
                blockAt(Math.min(size - 1L, starts[end] - 1L + layout.reach().after())) + 1;
        int withPeers = end;
        if (layout.reach().laterPeers()) {
            // Peers of the last row go on as long as a block ends with one of them.
            for (boolean peer = true; peer && withPeers < blockCount(); withPeers++) {
                Batch batch = read(withPeers);
                peer = firstPeers(batch)[batch.size() - 1] < starts[end];
            }
        }
        return Math.max(withRows, withPeers);
    }

    private int blockAt(long position) {
        int found = Arrays.binarySearch(starts, (int) position);
        return found >= 0 ? found : -found - 2;
    }

    /** Finds the {@link #blockStates}, in one pass. */
    private Job outline() {
        List<Surroundings.Fold> folds = layout.unboundedFolds();
        List<Accumulator> accumulators = folds.stream()
                .map(fold -> fold.state().newAccumulator(context.memory()))
                .toList();
        Groups groups = new Groups();
        Scratch scratch = new Scratch();
        return new Job.Parallel(folds.isEmpty() ? 0 : blockCount(), 1, block -> () -> {
                    Batch batch = read(block);
                    int[] ids = scratch.ids(batch.size());
                    Arrays.fill(ids, 0, batch.size(), block);
                    groups.set(ids, batch.size(), block + 1);
                    for (int i = 0; i < folds.size(); i++) {
                        accumulators
                                .get(i)
                                .add(groups, batch.column(folds.get(i).column()));
                    }
                    return Progress.DONE;
                })
                .then(() -> Job.run(() -> {
                    for (int i = 0; i < folds.size(); i++) {
                        blockStates.put(folds.get(i), accumulators.get(i).values(blockCount()));
                    }
                }));
    }
}
