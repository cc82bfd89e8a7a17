package dev.troupe.execution.partition;

import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.udf.PartitionInvoker;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user's function makes of some partitions. Each reader takes one at a time, and its results a batch at a time. */
final class ResultSource implements BatchSource {
    private final UserCall call;
    private final Iterator<Iterator<Batch>> partitions;
    private final Context context;

    ResultSource(UserCall call, Iterator<Iterator<Batch>> partitions, Context context) {
        this.call = call;
        this.partitions = partitions;
        this.context = context;
    }

    @Override
    public Reader newReader() {
        return new ResultReader();
    }

    @Override
    public int usefulReaders() {
        return context.threads();
    }

    @Override
    public void close() {}

    private synchronized @Nullable PartitionRows nextPartition() {
        return partitions.hasNext() ? new PartitionRows(partitions.next(), call.arguments(), context.memory()) : null;
    }

    /** A call that may have more results. */
    private record Unfinished(PartitionRows rows, Iterator<@Nullable Object> results) {}

    private final class ResultReader implements BatchSource.Reader {
        private final PartitionInvoker invoker = new PartitionInvoker(call.function(), call.origin());
        private final VectorBuilder values = VectorBuilder.unreserved(call.type());
        private @Nullable Unfinished unfinished;

        @Override
        public Poll poll() {
            PartitionRows rows = unfinished == null ? nextPartition() : unfinished.rows();
            if (rows == null) {
                return Poll.FINISHED;
            }
            try {
                take(rows, unfinished == null ? invoker.call(rows) : unfinished.results());
            } catch (TroupeException e) {
                rows.requireSound();
                throw e;
            }
            rows.requireSound();
            return new Poll.Ready(Batch.of(values.size(), List.of(values.vector())));
        }

        private void take(PartitionRows rows, Iterator<@Nullable Object> results) {
            values.clear();
            while (values.size() < context.batchRows() && results.hasNext()) {
                values.appendValue(Values.fromExternal(results.next(), call.type()));
            }
            unfinished = values.size() < context.batchRows() ? null : new Unfinished(rows, results);
        }
    }
}
