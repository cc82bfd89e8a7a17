package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.memory.SpillFile;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.StructType;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * For a result that has the same rows in every run, though in any order. It logs a 64-bit hash of each row that it
 * hands over, and after a new start leaves out one row for each entry. Beyond a buffer, the log is in a spill file.
 */
final class LoggedHandover implements Handover {
    private static final int FIRST_BUFFER_BYTES = 1 << 10;
    private static final int LAST_BUFFER_BYTES = 1 << 19;
    private static final int MOST_REPEATED_ROWS = 1 << 30;

    private final Reservation memory;
    private final RowHasher hasher = new RowHasher();
    private ByteBuffer buffer = ByteBuffer.allocate(FIRST_BUFFER_BYTES);
    private final List<SpillFile.Extent> flushed = new ArrayList<>();
    private long logged;
    private boolean closed;

    /** The log as it was at the last start, sorted. */
    private long[] expected = {};
    /** At the first of each run of equal hashes, how many of them have come again. */
    private int[] seen = {};

    private int outstanding;

    LoggedHandover(MemoryBudget budget) {
        memory = budget.open("log of a result's rows");
    }

    @Override
    public synchronized List<Row> accept(Batch batch, StructType schema) {
        List<Row> rows = Rows.of(batch, schema);
        long[] hashes = hasher.hash(
                IntStream.range(0, batch.width())
                        .mapToObj(i -> exact(batch.column(i), rows.size()))
                        .toList(),
                rows.size());
        List<Row> fresh = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size() && !closed; i++) {
            if (outstanding == 0 || !isRepeat(hashes[i])) {
                log(hashes[i]);
                fresh.add(rows.get(i));
            }
        }
        return fresh;
    }

    @Override
    public synchronized void startOver() {
        if (logged > MOST_REPEATED_ROWS) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "A worker was lost after more than %d rows of the result had been read. Run the query again."
                            .formatted(MOST_REPEATED_ROWS));
        }
        memory.grow((logged - expected.length) * (Long.BYTES + Integer.BYTES));
        outstanding = (int) logged;
        expected = new long[outstanding];
        seen = new int[outstanding];
        LongBuffer all = LongBuffer.wrap(expected).put(buffer.duplicate().flip().asLongBuffer());
        flushed.forEach(
                piece -> all.put(ByteBuffer.wrap(memory.file().read(piece)).asLongBuffer()));
        Arrays.sort(expected);
    }

    @Override
    public synchronized List<Row> finish() {
        if (outstanding > 0) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "A worker was lost, and the query gave other rows when it ran again. Discard what was read, and run it again.");
        }
        return List.of();
    }

    @Override
    public synchronized void close() {
        closed = true;
        memory.close();
    }

    private boolean isRepeat(long hash) {
        int first = 0;
        for (int end = expected.length; first < end; ) {
            int middle = (first + end) >>> 1;
            if (expected[middle] < hash) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        int next = first == expected.length ? first : first + seen[first];
        if (next == expected.length || expected[next] != hash) {
            return false;
        }
        seen[first]++;
        outstanding--;
        return true;
    }

    private void log(long hash) {
        if (!buffer.hasRemaining() && buffer.capacity() < LAST_BUFFER_BYTES) {
            buffer = ByteBuffer.allocate(buffer.capacity() * 2).put(buffer.flip());
        } else if (!buffer.hasRemaining()) {
            flushed.add(memory.file().append(buffer.array()));
            buffer.clear();
        }
        buffer.putLong(hash);
        logged++;
    }

    /** As keys 0.0 and -0.0 hash alike, but a reader can tell them apart. */
    private static Vector exact(Vector column, int count) {
        return column instanceof DoubleVector doubles
                ? new LongVector(
                        Arrays.stream(doubles.values(), 0, count)
                                .mapToLong(Double::doubleToLongBits)
                                .toArray(),
                        doubles.nulls())
                : column;
    }
}
