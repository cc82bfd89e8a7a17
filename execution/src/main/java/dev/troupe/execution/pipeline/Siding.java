package dev.troupe.execution.pipeline;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A second way out of a pipeline, for a transform to send batches along. Its sink must be one that never makes a writer wait. */
public final class Siding {
    private final Route route;
    /** Each batch borrows one, so that however many pipelines come by, the sink has no more writers than there are threads. */
    private final Deque<Inlet> idle = new ConcurrentLinkedDeque<>();

    private record Inlet(List<Transform> transforms, BatchSink.Writer writer) {}

    public Siding(Route route) {
        this.route = route;
    }

    /** Any thread may call this. */
    public void send(Batch batch) {
        Inlet inlet =
                Objects.requireNonNullElseGet(idle.poll(), () -> new Inlet(route.newTransforms(), route.newWriter()));
        push(batch, inlet.transforms(), inlet.writer());
        idle.push(inlet);
    }

    /** To follow the pipelines that have sent batches. */
    public Job finish() {
        return new Job.Parallel(idle.size(), idle.size(), _ -> () -> {
            idle.pop().writer().finish();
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
