package dev.troupe.execution.pipeline;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A second way out of a pipeline, for a transform to send batches along. Its sink must be one that never makes a writer wait. */
public final class Siding {
    private final Route route;
    private final List<BatchSink.Writer> writers = new CopyOnWriteArrayList<>();

    public Siding(Route route) {
        this.route = route;
    }

    /** One thread's way in. */
    public Consumer<Batch> newInlet() {
        List<Transform> transforms = route.newTransforms();
        BatchSink.Writer writer = route.newWriter();
        writers.add(writer);
        return batch -> push(batch, transforms, writer);
    }

    /** To follow the pipelines that have had inlets. */
    public Job finish() {
        return new Job.Parallel(writers.size(), writers.size(), i -> () -> {
            writers.get(i).finish();
            return Progress.DONE;
        });
    }

    private static void push(Batch batch, List<Transform> transforms, BatchSink.Writer writer) {
        if (batch.size() == 0) {
            return;
        }
        if (transforms.isEmpty()) {
            writer.write(batch);
            return;
        }
        Transform first = transforms.getFirst();
        first.accept(batch);
        for (Batch next = first.next(); next != null; next = first.next()) {
            push(next, transforms.subList(1, transforms.size()), writer);
        }
    }
}
