package dev.troupe.execution.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.Primitive;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The groups of a table, moved into the order of their partitions while they are still in the processor's cache. */
final class DealtGroups implements HeldGroups {
    private final Batch rows;
    private final int[] starts;
    private final Reservation memory;

    /** Takes over the table's {@code memory}, which is no less than the moved rows need. */
    DealtGroups(Batch groups, HashedRows order, Reservation memory) {
        this.memory = memory;
        starts = order.starts();
        rows = Batch.of(
                groups.size(),
                IntStream.range(0, groups.width())
                        .mapToObj(i -> moved(groups.column(i), order.rows()))
                        .toList());
    }

    private static Vector moved(Vector column, int[] order) {
        if (column instanceof BytesVector strings) {
            BytesBuilder together = (BytesBuilder) VectorBuilder.unreserved(Primitive.BINARY);
            together.ensureLength(BytesBuilder.length(strings, order.length));
            together.append(strings, order, order.length);
            return together.vector();
        }
        return Vectors.gather(column, order, order.length, new Scratch());
    }

    boolean reachesAllPartitions() {
        return IntStream.range(0, HashedRows.MOST_PARTITIONS)
                .allMatch(partition -> starts[partition] < starts[partition + 1]);
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public long bytes() {
        return memory.bytes();
    }

    @Override
    public Batch groupRows() {
        return rows;
    }

    @Override
    public IntFunction<Partitions.Piece> byHash(int partitions) {
        if (partitions != HashedRows.MOST_PARTITIONS) {
            throw new IllegalArgumentException("A run is large enough to need the most partitions");
        }
        return partition -> Partitions.Piece.of(rows, null, starts, partition);
    }

    @Override
    public void close() {
        memory.close();
    }
}
