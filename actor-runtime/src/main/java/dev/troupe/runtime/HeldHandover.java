package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** For a result that may differ from run to run: its first rows are held back, so that a small one can start over. */
final class HeldHandover implements Handover {
    static final int HELD_ROWS = 10_000;

    private List<Row> held = new ArrayList<>();
    private boolean streaming;

    @Override
    public List<Row> accept(Batch batch, StructType schema) {
        held.addAll(Rows.of(batch, schema));
        streaming |= held.size() > HELD_ROWS;
        return streaming ? finish() : List.of();
    }

    @Override
    public void startOver() {
        if (streaming) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "A worker was lost after part of the result had been read, and this query may give other rows when it runs again. Run it again, or write its rows to a table.");
        }
        held.clear();
    }

    @Override
    public List<Row> finish() {
        List<Row> rows = held;
        held = new ArrayList<>();
        return rows;
    }
}
