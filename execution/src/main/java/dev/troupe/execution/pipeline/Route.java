package dev.troupe.execution.pipeline;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The rest of a pipeline: the transforms that rows have yet to pass, and the sink where they end. Routes are built from
 * the sink backwards, and several pipelines share one where a union or an outer join has several sources of rows.
 */
public final class Route {
    private final List<Step> steps;
    private final Supplier<BatchSink.Writer> writers;
    private final boolean serial;

    /**
     * What the threads share of one transform.
     *
     * @param satisfied whether it wants no more input, ever
     */
    record Step(Supplier<Transform> transforms, BooleanSupplier satisfied) {}

    private Route(List<Step> steps, Supplier<BatchSink.Writer> writers, boolean serial) {
        this.steps = steps;
        this.writers = writers;
        this.serial = serial;
    }

    public static Route to(Supplier<BatchSink.Writer> writers) {
        return new Route(List.of(), writers, false);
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
        return steps.stream().map(step -> step.transforms().get()).toList();
    }

    BatchSink.Writer newWriter() {
        return writers.get();
    }

    private Route mapping(Supplier<UnaryOperator<Batch>> functions) {
        return prepend(new Step(() -> Transform.of(functions.get()), () -> false), serial);
    }

    private Route prepend(Step step, boolean oneThread) {
        List<Step> longer = new ArrayList<>(steps.size() + 1);
        longer.add(step);
        longer.addAll(steps);
        return new Route(longer, writers, oneThread);
    }
}
