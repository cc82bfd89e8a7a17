package dev.troupe.shuffle;

import dev.troupe.columnar.block.BlockBuilder;
import dev.troupe.columnar.block.BlockEncoder;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one thread's rows for one partition into blocks, in the forms that its readers need. */
final class BlockWriter {
    /** Long strings end a block early, so that it stays near the size of a chunk. */
    private static final int TEXT_BYTES = 256 * 1024;

    private final Feed feed;
    private final Layout.Audience audience;
    private final int blockRows;
    private final BlockEncoder encoder;
    private final BlockBuilder block;

    BlockWriter(
            Feed feed,
            Layout.Audience audience,
            List<DataType> types,
            int blockRows,
            BlockEncoder encoder,
            Reservation memory) {
        this.feed = feed;
        this.audience = audience;
        this.blockRows = blockRows;
        this.encoder = encoder;
        block = new BlockBuilder(types, memory);
    }

    /** Appends the rows that {@code rows} lists, or with no list the first {@code count}: at most a block of them. */
    void append(Batch batch, int @Nullable [] rows, int count) {
        if (block.size() + count > blockRows) {
            flush();
        }
        block.append(batch, rows, count);
        if (block.size() == blockRows || block.textBytes() >= TEXT_BYTES) {
            flush();
        }
    }

    void flush() {
        if (block.size() == 0) {
            return;
        }
        long bytes = Block.OVERHEAD + block.bytes();
        if (!feed.hasRoomFor(bytes)) {
            feed.spill(block.encode(encoder));
        } else {
            if (audience.remote()) {
                feed.add(block.encode(encoder));
            }
            if (audience.local()) {
                feed.add(new Block.Columns(block.copy(), bytes));
            }
        }
        block.clear();
    }
}
