package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.Accumulator;
import dev.troupe.columnar.aggregate.Groups;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.optimizer.plan.Frame;
import dev.troupe.optimizer.plan.WindowFunction;
import java.util.BitSet;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Some blocks of a {@link LongPartition} in memory, which calculators take for a whole partition. This adds what the
 * other blocks give to an unbounded frame or to a rank. It belongs to one thread.
 */
final class Excerpt implements Surroundings {
    private final LongPartition partition;
    private final int low;
    private final int high;
    private final int offset;
    private final Batch rows;
    private final SortedRows sorted;
    private final Context context;

    /** {@code rows} are the blocks from {@code low} up to {@code high}, which start at the position {@code offset}. */
    Excerpt(LongPartition partition, int low, int high, int offset, Batch rows, Context context) {
        this.partition = partition;
        this.low = low;
        this.high = high;
        this.offset = offset;
        this.rows = rows;
        this.context = context;
        long[] firstPeers = partition.firstPeers(rows);
        sorted = SortedRows.ofOnePartition(
                partition.storedColumns(rows), row -> firstPeers[row] == (long) offset + row, context);
    }

    SortedRows sorted() {
        return sorted;
    }

    @Override
    public Calculator ranks(WindowFunction.Numbering numbering) {
        if (numbering != WindowFunction.Numbering.DENSE_RANK) {
            return inPartition(new Ranks(numbering));
        }
        Scratch out = new Scratch();
        return places -> Vectors.slice(partition.denseRanks(rows), places.first(), places.count(), out);
    }

    @Override
    public Calculator ntiles(int buckets) {
        return inPartition(new Ntiles(buckets));
    }

    @Override
    public FrameStates.Summary complete(Fold fold, FrameStates.Summary within) {
        State merged =
                fold.state().mergedFrom(new ColumnRef(0, "state", fold.state().partialType()));
        Vector before = stateOf(fold, merged, 0, blocksBefore(fold.frame()));
        Vector after = stateOf(fold, merged, high, endOfBlocksAfter(fold.frame()));
        if (before == null && after == null) {
            return within;
        }
        return new FrameStates.Summary() {
            private final Groups groups = new Groups();
            private final Scratch zeros = new Scratch();
            private final Scratch repeated = new Scratch();
            private Reservation memory = context.child().memory();

            @Override
            public Vector of(Frames frames, Places places) {
                int count = places.count();
                memory.close();
                memory = context.child().memory();
                Accumulator states = merged.newAccumulator(memory);
                groups.set(Vectors.identity(count), count, count);
                if (before != null) {
                    states.add(groups, Vectors.gather(before, zeros.ids(count), count, repeated));
                }
                states.add(groups, within.of(frames, places));
                if (after != null) {
                    states.add(groups, Vectors.gather(after, zeros.ids(count), count, repeated));
                }
                return states.values(count);
            }
        };
    }

    @Override
    public Candidates candidates(Choice choice, Vector values) {
        VectorBuilder all = VectorBuilder.of(partition.type(choice.column()), context.memory());
        all.ensureCapacity(rows.size() + 2L * Math.min(Math.abs(choice.position()), context.batchRows()));
        all.append(values, rows.size());
        IntSupplier before = () -> collect(choice, 0, blocksBefore(choice.frame()), all);
        IntSupplier after = () -> collect(choice, high, endOfBlocksAfter(choice.frame()), all);
        int near = (choice.position() > 0 ? before : after).getAsInt();
        int far = (choice.position() > 0 ? after : before).getAsInt();
        return new Candidates(all.vector(), rows.size(), near, far);
    }

    private int blocksBefore(Frame frame) {
        return frame.start() == Frame.Simple.UNBOUNDED ? low : 0;
    }

    private int endOfBlocksAfter(Frame frame) {
        return frame.end() == Frame.Simple.UNBOUNDED ? partition.blockCount() : high;
    }

    private Calculator inPartition(Calculator calculator) {
        Places widened = new Places(sorted, context.batchRows());
        return places ->
                calculator.compute(widened.widening(places, offset, partition.size(), partition.firstPeers(rows)));
    }

    /** The one state of the blocks from {@code from} up to {@code to}, or null if they are none. */
    private @Nullable Vector stateOf(Fold fold, State merged, int from, int to) {
        if (from == to) {
            return null;
        }
        Accumulator state = merged.newAccumulator(context.memory());
        state.add(
                new Groups().set(new int[to - from], to - from, 1),
                Vectors.slice(partition.blockStates(fold), from, to - from, new Scratch()));
        return state.values(1);
    }

    /** Appends values of the blocks from {@code from} up to {@code to} in the direction of counting, up to the position. */
    private int collect(Choice choice, int from, int to, VectorBuilder out) {
        boolean forwards = choice.position() > 0;
        int wanted = Math.abs(choice.position());
        BitSet barren = partition.barren(choice);
        int found = 0;
        for (int step = 0; step < to - from && found < wanted; step++) {
            int block = forwards ? from + step : to - 1 - step;
            if (!barren.get(block)) {
                Batch batch = partition.read(block);
                int foundBefore = found;
                for (int i = 0; i < batch.size() && found < wanted; i++) {
                    int row = forwards ? i : batch.size() - 1 - i;
                    if (choice.counted() < 0 || !batch.column(choice.counted()).isNull(row)) {
                        out.appendRow(batch.column(choice.column()), row);
                        found++;
                    }
                }
                barren.set(block, found == foundBefore);
            }
        }
        return found;
    }
}
