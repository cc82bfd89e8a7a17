package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.StructType;
import java.util.List;

/**
 * For a result that may differ from run to run. It is whole on the driver's node before its first row is read, so only
 * damage there makes it start over, and then two runs must not mix.
 */
final class SingleHandover implements Handover {
    private boolean begun;

    @Override
    public List<Row> accept(Batch batch, StructType schema) {
        begun = true;
        return Rows.of(batch, schema);
    }

    @Override
    public void startOver() {
        if (begun) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "The stored result was lost after part of it had been read, and this query may give other rows when it runs again. Run it again.");
        }
    }
}
