package dev.troupe.columnar.aggregate;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Footprint;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.ExternalValues;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.udf.Folder;
import dev.troupe.udf.UserFunction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the user's own buffer object for each group. What the buffers hold is estimated from a few that are packed now and then. */
final class UserBuffers extends Accumulator {
    /** The least that a buffer takes, with its count of rows. */
    private static final int BYTES_PER_BUFFER = 64;

    private static final int WEIGHED_ROWS = 16;

    /** A buffer without a SQL type is packed as bytes, which are fewer than its objects take. */
    private static final int HEAP_PER_SERIALIZED_BYTE = 3;

    /** Buffers are weighed whenever their rows have grown by one part in so many. */
    private static final int GROWTH_PARTS = 3;

    /** Tells a buffer that is {@code null} from a group that has none yet. */
    private static final Object NONE = new Object();

    private final UserFunction function;
    private final boolean merges;
    private final State state;
    private final Folder folder;
    private @Nullable Object[] buffers = {};
    private long[] rowCounts = {};
    private long allRows;
    private long weighedAtRows;
    private long estimatedBytes;

    UserBuffers(UserFunction function, boolean merges, State state, Reservation memory) {
        super(BYTES_PER_BUFFER, memory);
        this.function = function;
        this.merges = merges;
        this.state = state;
        folder = function.code().open(Folder.class);
    }

    @Override
    void grow(int from, int to) {
        buffers = Arrays.copyOf(buffers, to);
        Arrays.fill(buffers, from, to, NONE);
        rowCounts = Arrays.copyOf(rowCounts, to);
    }

    @Override
    void fold(Groups groups, Vector values) {
        IntFunction<@Nullable Object> rows =
                ExternalValues.reader(values, state.argument().type(), groups.rowCount());
        int[] ids = groups.ids();
        try {
            for (int i = 0; i < groups.rowCount(); i++) {
                Row row = (Row) Objects.requireNonNull(rows.apply(i));
                Object buffer = buffers[ids[i]] == NONE ? folder.start() : buffers[ids[i]];
                buffers[ids[i]] = merges ? folder.merge(buffer, row) : folder.add(buffer, row);
                rowCounts[ids[i]]++;
            }
        } catch (RuntimeException | AssertionError | LinkageError e) {
            throw failure(e);
        }
        allRows += groups.rowCount();
        if (allRows > WEIGHED_ROWS + weighedAtRows + weighedAtRows / GROWTH_PARTS) {
            weigh(groups);
        }
    }

    @Override
    Vector view(int groupCount) {
        // Each buffer is dropped once it is packed, so the two forms do not add up.
        memory.shrink(estimatedBytes);
        estimatedBytes = 0;
        VectorBuilder packed = VectorBuilder.of(state.type(), memory);
        for (int group = 0; group < groupCount; group++) {
            packed.appendValue(buffers[group] == NONE ? null : Values.fromExternal(pack(buffers[group]), state.type()));
            buffers[group] = NONE;
        }
        return packed.vector();
    }

    /** Each of some rows of the batch has its share of its group's buffer. The mean of those stands for all rows. */
    private void weigh(Groups groups) {
        Map<Integer, Long> bytes = new HashMap<>();
        double bytesPerRow = IntStream.range(0, WEIGHED_ROWS)
                .map(i -> groups.ids()[i * groups.rowCount() / WEIGHED_ROWS])
                .mapToDouble(group ->
                        (double) bytes.computeIfAbsent(group, _ -> heapBytes(buffers[group])) / rowCounts[group])
                .average()
                .orElseThrow();
        long estimate = (long) (bytesPerRow * allRows);
        if (estimate > estimatedBytes) {
            memory.grow(estimate - estimatedBytes);
        } else {
            memory.shrink(estimatedBytes - estimate);
        }
        estimatedBytes = estimate;
        weighedAtRows = allRows;
    }

    private long heapBytes(@Nullable Object buffer) {
        Row packed = pack(buffer);
        return Footprint.of(packed)
                * (packed.size() == 1 && packed.get(0) instanceof byte[] ? HEAP_PER_SERIALIZED_BYTE : 1);
    }

    private Row pack(@Nullable Object buffer) {
        try {
            return folder.pack(buffer);
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    private TroupeException failure(Throwable cause) {
        return new TroupeException(
                ErrorCode.FAILED_EXECUTE_UDF,
                "The aggregate `%s` failed: %s"
                        .formatted(function.name(), cause instanceof TroupeException own ? own.problem() : cause),
                state.origin(),
                cause);
    }
}
