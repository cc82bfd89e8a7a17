package dev.troupe.runtime;

import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProgress;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * The rows of another result, for a subclass that wants to know how reading them goes. It may hear of the end more than
 * once. It stays reachable while its reader waits, so a cleaner can tell when it has been dropped.
 */
public abstract class ObservedResult implements Result {
    private final Result result;

    protected ObservedResult(Result result) {
        this.result = result;
    }

    /** The columns are known. */
    protected void described(StructType schema) {}

    /** The reader has taken one more row. */
    protected void advanced() {}

    /** The reader has come to the end, or if not {@code exhausted} has closed the result. */
    protected abstract void ended(boolean exhausted);

    /** The statement has failed. Returns what the reader is to be told. */
    protected abstract TroupeException failed(TroupeException failure);

    @Override
    public final StructType schema() {
        try {
            StructType schema = result.schema();
            described(schema);
            return schema;
        } catch (TroupeException e) {
            throw failed(e);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public final @Nullable Row next() {
        try {
            Row row = result.next();
            if (row == null) {
                ended(true);
            } else {
                advanced();
            }
            return row;
        } catch (TroupeException e) {
            throw failed(e);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public final QueryProgress progress() {
        return result.progress();
    }

    @Override
    public final void cancel() {
        result.cancel();
    }

    @Override
    public final void close() {
        result.close();
        ended(false);
    }
}
