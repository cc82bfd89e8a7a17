package dev.troupe.execution.pipeline;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One thread's share of a pipeline: it takes batches from a source and pushes each as far along a route as it goes. */
final class Pump implements Stepper {
    private final BatchSource.Reader reader;
    private final Route route;

    // Made for the first batch, which a pump that starts late never sees.
    private List<Transform> transforms = List.of();
    private BatchSink.@Nullable Writer writer;

    /** How many transforms, from the first on, hold input. The last of them is the one to ask for a batch. */
    private int loaded;

    Pump(BatchSource.Reader reader, Route route) {
        this.reader = reader;
        this.route = route;
    }

    @Override
    public Progress step() {
        while (!route.isSatisfiedFrom(loaded)) {
            if (loaded == 0) {
                return switch (reader.poll()) {
                    case Poll.Ready(Batch batch) -> push(batch);
                    case Poll.Blocked(CompletionStage<?> until) -> new Progress.Waiting(until);
                    case Poll.Finished _ -> finish();
                };
            }
            Batch batch = transforms.get(loaded - 1).next();
            if (batch != null) {
                return push(batch);
            }
            loaded--;
        }
        return finish();
    }

    private Progress push(Batch first) {
        if (writer == null) {
            transforms = route.newTransforms();
            writer = route.newWriter();
        }
        Batch batch = first;
        while (batch.size() > 0) {
            if (loaded == transforms.size()) {
                CompletionStage<?> until = writer.write(batch);
                return until == null ? Progress.MORE : new Progress.Waiting(until);
            }
            Transform transform = transforms.get(loaded);
            transform.accept(batch);
            batch = transform.next();
            if (batch == null) {
                break;
            }
            loaded++;
        }
        return Progress.MORE;
    }

    private Progress finish() {
        if (writer != null) {
            writer.finish();
        }
        return Progress.DONE;
    }
}
