package dev.troupe.execution.pipeline;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rest of a pipeline: the transforms that rows have yet to pass, and the sink where they end. Routes are built from
 * the sink backwards, and several pipelines share one where a union or an outer join has several sources of rows.
 */
public final class Route {
    private final List<Step> steps;
    private final Supplier<BatchSink.Writer> writers;
    private final boolean serial;
    private final Meters meters;

    /** The operators at the two ends, as far as they are known yet. */
    private record Meters(Meter source, @Nullable Meter sink) {}

    /**
     * What the threads share of one transform.
     *
     * @param satisfied whether it wants no more input, ever
     * @param owner null while the operator that added it is still the first on the route
     */
    record Step(
            Supplier<Transform> transforms,
            BooleanSupplier satisfied,
            @Nullable Meter owner) {
        Step(Supplier<Transform> transforms, BooleanSupplier satisfied) {
            this(transforms, satisfied, null);
        }
    }

    private Route(List<Step> steps, Supplier<BatchSink.Writer> writers, boolean serial, Meters meters) {
        this.meters = meters;
        this.steps = steps;
        this.writers = writers;
        this.serial = serial;
    }

    public static Route to(Supplier<BatchSink.Writer> writers) {
        return new Route(List.of(), writers, false, new Meters(Meter.NONE, null));
    }

    /** A route that ends in a call for each batch, on whichever thread has it. */
    public static Route calling(Consumer<Batch> use) {
        return to(() -> new BatchSink.Writer() {
            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                use.accept(batch);
                return null;
            }

            @Override
            public void finish() {}
        });
    }

    /** This route, with a transform in front of it. */
    public Route after(Supplier<Transform> transforms) {
        return prepend(new Step(transforms, () -> false), false);
    }

    /**
     * This route, behind a transform that may come to want no more input.
     *
     * @param soon whether that takes so few rows that a second thread would only be in the way
     */
    public Route afterLimit(Supplier<Transform> transforms, BooleanSupplier satisfied, boolean soon) {
        return prepend(new Step(transforms, satisfied), soon);
    }

    /** A route for batches of the columns {@code offered}, where this one takes {@code wanted}. */
    public Route picking(List<ColumnRef> wanted, List<ColumnRef> offered) {
        if (wanted.equals(offered)) {
            return this;
        }
        int[] positions = ColumnView.positions(wanted, offered);
        return mapping(() -> new ColumnView(positions)::of);
    }

    /** A route for batches of the columns {@code offered}, where this one takes a column for each of {@code values}. */
    public Route computing(List<Expression> values, List<ColumnRef> offered) {
        return values.stream().allMatch(ColumnRef.class::isInstance)
                ? picking(values.stream().map(ColumnRef.class::cast).toList(), offered)
                : mapping(() -> new Evaluator(values, offered)::evaluate);
    }

    /** This route as the operator of {@code consumer} has left it, for the rows of {@code producer}, which it counts. */
    public Route metered(Meter producer, Meter consumer) {
        List<Step> owned = steps.stream()
                .map(step -> step.owner() == null ? new Step(step.transforms(), step.satisfied(), consumer) : step)
                .toList();
        return new Route(
                        owned,
                        writers,
                        serial,
                        new Meters(producer, Objects.requireNonNullElse(meters.sink(), consumer)))
                .mapping(producer::counter);
    }

    /**
     * Runs many pipelines along this route as if they were one: each takes over the writers of those before it, so that the
     * sink does not get a table or a file for every one.
     */
    public Job reusingWriters(Function<Route, Job> pipelines) {
        Deque<BatchSink.Writer> idle = new ConcurrentLinkedDeque<>();
        Supplier<BatchSink.Writer> lender = () -> {
            BatchSink.Writer writer = Objects.requireNonNullElseGet(idle.poll(), writers);
            return new BatchSink.Writer() {
                @Override
                public @Nullable CompletionStage<?> write(Batch batch) {
                    return writer.write(batch);
                }

                @Override
                public void finish() {
                    idle.push(writer);
                }
            };
        };
        return pipelines
                .apply(new Route(steps, lender, serial, meters))
                .then(() -> new Job.Parallel(idle.size(), idle.size(), _ -> () -> {
                    idle.pop().finish();
                    return Progress.DONE;
                }));
    }

    /** Whether further rows would be wasted. */
    public boolean isSatisfied() {
        return isSatisfiedFrom(0);
    }

    boolean isSatisfiedFrom(int step) {
        for (int i = step; i < steps.size(); i++) {
            if (steps.get(i).satisfied().getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    boolean isSerial() {
        return serial;
    }

    List<Transform> newTransforms() {
        return steps.stream()
                .map(step -> step.owner() == null
                        ? step.transforms().get()
                        : step.owner().claim(step.transforms().get(), meters.source()))
                .toList();
    }

    BatchSink.Writer newWriter() {
        return meters.sink() == null ? writers.get() : meters.sink().claim(writers.get(), meters.source());
    }

    private Route mapping(Supplier<UnaryOperator<Batch>> functions) {
        return prepend(new Step(() -> Transform.of(functions.get()), () -> false), serial);
    }

    private Route prepend(Step step, boolean oneThread) {
        List<Step> longer = new ArrayList<>(steps.size() + 1);
        longer.add(step);
        longer.addAll(steps);
        return new Route(longer, writers, oneThread, meters);
    }
}
