package dev.troupe.execution.aggregate;

import dev.troupe.columnar.hash.DenseKeys;
import dev.troupe.columnar.vector.Batch;
import java.util.Optional;
import java.util.function.IntFunction;

/** Groups in memory, whose keys others may have too. Once they are read, nothing is added. */
sealed interface HeldGroups extends AutoCloseable permits GroupTable, DealtGroups {
    int size();

    long bytes();

    /** Each group's keys and states. Threads may share the batch. */
    Batch groupRows();

    /** The groups in each of so many partitions of {@link HashedRows}. Threads may share the function. */
    IntFunction<Partitions.Piece> byHash(int partitions);

    default Optional<DenseKeys> denseKeys() {
        return Optional.empty();
    }

    @Override
    void close();
}
