package dev.troupe.execution.spill;

import dev.troupe.columnar.block.BlockBuilder;
import dev.troupe.columnar.block.BlockEncoder;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.pipeline.Context;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Cuts one thread's rows into the blocks of {@link SpilledRows}, which are as large as memory allows. */
public final class SpillWriter implements BatchSink.Writer {
    private static final int LEAST_BLOCK_BYTES = 8 << 10;
    private static final int MOST_BLOCK_BYTES = 256 << 10;

    /** The blocks of all writers take about one part in so many of the allowance, and their spare room as much again. */
    private static final int ALLOWANCE_PARTS = 8;

    private final SpilledRows target;
    private final BlockEncoder encoder;
    private final int blockRows;
    private final long blockBytes;
    private final Reservation memory;
    private final BlockBuilder block;
    private final Scratch listed = new Scratch();

    /** Of the rows seen last. The first guess is high, since a block is cut only after rows have been added. */
    private long bytesPerRow = 1 << 10;

    SpillWriter(SpilledRows target, BlockEncoder encoder, int writers, Context context) {
        this.target = target;
        this.encoder = encoder;
        blockRows = context.batchRows();
        blockBytes = Math.clamp(
                context.memory().allowance() / ALLOWANCE_PARTS / writers, LEAST_BLOCK_BYTES, MOST_BLOCK_BYTES);
        memory = context.memory().child("buffer of a spill file");
        block = new BlockBuilder(target.types(), memory);
    }

    @Override
    public @Nullable CompletionStage<?> write(Batch batch) {
        append(batch, Vectors.identity(batch.size()), 0, batch.size());
        return null;
    }

    /** Appends the rows that {@code rows} lists from {@code from} up to {@code to}. */
    public void append(Batch batch, int[] rows, int from, int to) {
        for (int at = from; at < to; ) {
            int count =
                    Math.clamp(blockBytes / bytesPerRow - block.size(), 1, Math.min(to - at, blockRows - block.size()));
            int[] run = listed.ids(count);
            System.arraycopy(rows, at, run, 0, count);
            block.append(batch, run, count);
            at += count;
            bytesPerRow = 1 + (long) Long.BYTES * batch.width() + block.textBytes() / block.size();
            if (block.size() >= Math.min(blockRows, blockBytes / bytesPerRow)) {
                flush();
            }
        }
    }

    @Override
    public void finish() {
        flush();
        memory.close();
    }

    private void flush() {
        if (block.size() > 0) {
            target.add(block, encoder);
            block.clear();
        }
    }
}
