package dev.troupe.shuffle;

import dev.troupe.columnar.block.BlockDecoder;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.memory.SpillFile;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.LongAdder;

/** The rows of several feeds. Each keeps its order, and whichever reader takes a block decodes it. */
public final class ExchangeSource implements BatchSource {
    private final Inlets inlets;
    private final Pulse arrival;
    private final List<DataType> types;
    private final int blockRows;
    private final long rows;
    private final Reservation memory;
    private final LongAdder localBytes = new LongAdder();
    private final LongAdder networkBytes = new LongAdder();

    /** {@code arrival} fires when any of the inlets has news. */
    ExchangeSource(Inlets inlets, Pulse arrival, List<DataType> types, int blockRows, long rows, Reservation memory) {
        this.inlets = inlets;
        this.arrival = arrival;
        this.types = types;
        this.blockRows = blockRows;
        this.rows = rows;
        this.memory = memory;
    }

    @Override
    public Reader newReader() {
        BlockDecoder decoder = new BlockDecoder(types, blockRows);
        return () -> {
            CompletionStage<?> news = arrival.next();
            Block block = inlets.take();
            if (block != null) {
                return new Poll.Ready(rowsOf(block, decoder));
            }
            // An inlet that another reader empties was not empty at the take above, or has fired since.
            return inlets.isExhausted() ? Poll.FINISHED : new Poll.Blocked(news);
        };
    }

    private Batch rowsOf(Block block, BlockDecoder decoder) {
        return switch (block) {
            case Block.Columns columns -> {
                localBytes.add(columns.bytes() - Block.OVERHEAD);
                yield columns.batch();
            }
            case Block.Spilled(SpillFile file, SpillFile.Extent extent) -> {
                localBytes.add(extent.length());
                yield decoder.decode(file.read(extent));
            }
            case Block.Encoded encoded -> {
                networkBytes.add(encoded.bytes() - Block.OVERHEAD);
                yield decoder.decode(encoded.whole());
            }
        };
    }

    /** The size of the blocks that have been read by reference. */
    public long localBytes() {
        return localBytes.sum();
    }

    /** The size of the encoded blocks that have been read. */
    public long networkBytes() {
        return networkBytes.sum();
    }

    @Override
    public int usefulReaders() {
        return Math.clamp(Math.ceilDiv(rows, blockRows), 1, Integer.MAX_VALUE);
    }

    @Override
    public void close() {
        inlets.close();
        memory.close();
    }
}
