package dev.troupe.execution.spill;

import dev.troupe.columnar.block.BlockBuilder;
import dev.troupe.columnar.block.BlockDecoder;
import dev.troupe.columnar.block.BlockEncoder;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.SpillFile;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Blocks of rows in the file of a context's account. Threads may add to it at once, and later read it at once. */
public final class SpilledRows {
    /** What a block's entry in the list takes. */
    private static final int ENTRY_BYTES = 72;

    /** Up to a batch of rows, which take about {@code bytes} in memory. */
    public record Block(SpillFile.Extent extent, int rows, long bytes) {
        /** The memory that it takes to store these rows, and then to work on them. */
        public long need(int workBytesPerRow) {
            return bytes + Math.max(bytes, (long) rows * workBytesPerRow);
        }
    }

    private final List<ColumnRef> columns;
    private final Context context;
    private final List<Block> blocks;

    public SpilledRows(List<ColumnRef> columns, Context context) {
        this(columns, context, new ArrayList<>());
    }

    private SpilledRows(List<ColumnRef> columns, Context context, List<Block> blocks) {
        this.columns = columns;
        this.context = context;
        this.blocks = blocks;
    }

    /** A writer for one thread, which is to be one of so many {@code writers} at a time. */
    public SpillWriter newWriter(int writers) {
        return new SpillWriter(this, new BlockEncoder(), writers, context);
    }

    public List<ColumnRef> columns() {
        return columns;
    }

    /** In the order of their writing. */
    public List<Block> blocks() {
        return blocks;
    }

    public long rows() {
        return blocks.stream().mapToLong(Block::rows).sum();
    }

    /** The sum of the blocks' {@linkplain Block#need needs}. */
    public long need(int workBytesPerRow) {
        return blocks.stream().mapToLong(block -> block.need(workBytesPerRow)).sum();
    }

    /** The end of the longest run of blocks from {@code from} on that needs at most {@code bytes}, or else of one block. */
    public int endOfRun(int from, long bytes, int workBytesPerRow) {
        int end = from + 1;
        for (long left = bytes - blocks.get(from).need(workBytesPerRow); end < blocks.size(); end++) {
            left -= blocks.get(end).need(workBytesPerRow);
            if (left < 0) {
                break;
            }
        }
        return end;
    }

    /** The blocks from {@code from} up to {@code to}. */
    public SpilledRows part(int from, int to) {
        return new SpilledRows(columns, context, blocks.subList(from, to));
    }

    /** Reads blocks of these columns in this file, for one thread. A batch is valid until the next. */
    public Function<Block, Batch> newReader() {
        BlockDecoder decoder = new BlockDecoder(types(), context.batchRows());
        SpillFile file = context.memory().file();
        return block -> decoder.decode(file.read(block.extent()));
    }

    /** All rows, any number of times. A context of one thread reads them in order. */
    public Input input(Context reading) {
        return new Input(
                columns,
                (double) rows(),
                route -> reading.pump(
                        new SliceSource(blocks.size(), 1, blocks.size(), () -> {
                            Function<Block, Batch> reader = newReader();
                            return (block, _) -> reader.apply(blocks.get(block));
                        }),
                        route));
    }

    List<DataType> types() {
        return columns.stream().map(ColumnRef::type).toList();
    }

    void add(BlockBuilder rows, BlockEncoder encoder) {
        context.memory().grow(ENTRY_BYTES);
        Block block = new Block(context.memory().file().append(rows.encode(encoder)), rows.size(), rows.flatBytes());
        synchronized (this) {
            blocks.add(block);
        }
    }
}
