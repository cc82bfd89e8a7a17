package dev.troupe.runtime;

import dev.troupe.Row;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.StructType;
import java.util.List;

/** Turns a result's batches into rows so that none is lost or doubled if the result has to start over. */
interface Handover {
    /** For a single node, whose result never starts over. */
    Handover DIRECT = Rows::of;

    /** The rows that the reader may have now. */
    List<Row> accept(Batch batch, StructType schema);

    /** All batches will come again. Fails if that cannot be squared with what the reader has had. */
    default void startOver() {}

    /** The rows that remain after the last batch. */
    default List<Row> finish() {
        return List.of();
    }

    /** Any thread may call this. */
    default void close() {}
}
