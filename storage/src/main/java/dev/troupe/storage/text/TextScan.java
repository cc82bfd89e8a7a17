package dev.troupe.storage.text;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.Reader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One scan of some text files. */
final class TextScan<L extends Layout> implements BatchSource {
    /** Batches of very many columns have fewer rows. */
    private static final int MOST_VALUES = 1 << 18;

    private static final int BYTES_PER_VALUE = 32;

    private final ChunkSupply<L> chunks;
    private final Function<BitSet, RecordParser<L>> parsers;
    private final TextOptions.Mode mode;
    private final StructType schema;
    /** For each requested column, its place among the stored ones. */
    private final int[] places;

    private final int batchRows;
    private final long valuesPerRow;
    private final Reservation memory;

    /** {@code parsers} makes a parser for the requested columns. */
    TextScan(
            ChunkSupply<L> chunks,
            Function<BitSet, RecordParser<L>> parsers,
            TextOptions.Mode mode,
            StructType schema,
            ScanRequest request,
            Reservation memory) {
        this.chunks = chunks;
        this.parsers = parsers;
        this.mode = mode;
        this.schema = schema;
        Map<String, Integer> positions = new HashMap<>();
        schema.names().forEach(name -> positions.put(ColumnNames.key(name), positions.size()));
        places = request.columns().stream()
                .mapToInt(column -> Objects.requireNonNull(positions.get(ColumnNames.key(column.name()))))
                .toArray();
        valuesPerRow = countTypes(schema);
        batchRows = Math.clamp(MOST_VALUES / valuesPerRow, 1, request.batchRows());
        this.memory = memory.child("scan of text files");
    }

    @Override
    public Reader newReader() {
        memory.grow(batchRows * valuesPerRow * BYTES_PER_VALUE);
        return new ChunkReader();
    }

    @Override
    public int usefulReaders() {
        return chunks.usefulReaders();
    }

    @Override
    public void close() {
        try (memory) {
            chunks.close();
        }
    }

    private static long countTypes(DataType type) {
        return 1 + type.children().stream().mapToLong(TextScan::countTypes).sum();
    }

    private final class ChunkReader implements Reader {
        private final Chunk<L> chunk = new Chunk<>(memory);
        private final Faults faults = new Faults();
        private final SelectedBatch sound = new SelectedBatch();
        private final RecordParser<L> parser;
        private boolean inChunk;

        ChunkReader() {
            BitSet needed = new BitSet();
            Arrays.stream(places).forEach(needed::set);
            IntStream.range(0, schema.size())
                    .filter(column -> !schema.field(column).nullable())
                    .forEach(needed::set);
            parser = parsers.apply(needed);
        }

        @Override
        public Poll poll() {
            while (true) {
                if (!inChunk) {
                    if (!chunks.next(chunk)) {
                        return Poll.FINISHED;
                    }
                    parser.start(chunk);
                }
                faults.clear();
                Batch stored = parser.parse(batchRows, faults);
                inChunk = stored.size() > 0;
                Batch requested = inChunk ? withoutFaults(stored) : stored;
                if (requested.size() > 0) {
                    return new Poll.Ready(requested);
                }
            }
        }

        private Batch withoutFaults(Batch stored) {
            for (int column = 0; column < schema.size(); column++) {
                StructField field = schema.field(column);
                boolean[] nulls =
                        field.nullable() ? null : stored.column(column).nulls();
                for (int row = 0; nulls != null && row < stored.size(); row++) {
                    if (nulls[row]) {
                        faults.add(row, "`" + field.name() + "`", "it has no value, and is declared NOT NULL");
                    }
                }
            }
            Batch requested = Batch.of(
                    stored.size(),
                    Arrays.stream(places).mapToObj(stored::column).toList());
            if (faults.rows().isEmpty()) {
                return requested;
            }
            return switch (mode) {
                case FAILFAST -> throw faults.first(chunk);
                case PERMISSIVE -> requested;
                case DROPMALFORMED -> {
                    int[] rows = IntStream.range(0, stored.size())
                            .filter(row -> !faults.rows().get(row))
                            .toArray();
                    yield sound.select(requested, rows, rows.length);
                }
            };
        }
    }
}
