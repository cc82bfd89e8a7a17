package dev.troupe.execution.pipeline;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Work for a {@link Scheduler} to do. Jobs nest, and those that follow one another see each other's writes. */
public sealed interface Job {
    /** One job after another. */
    record Sequence(List<Job> jobs) implements Job {}

    /** A job that is chosen when its turn comes. */
    record Deferred(Supplier<Job> choice) implements Job {}

    /** Steppers numbered from 0 up to {@code count}, of which at most {@code threads} run at a time. */
    record Parallel(int count, int threads, IntFunction<Stepper> steppers) implements Job {}

    /** Puts the time of the jobs that follow on a meter. */
    record Charge(Meter meter) implements Job {}

    /** The only kind of job that still runs after a failure. */
    record Close(AutoCloseable resource) implements Job {}

    static Job nothing() {
        return new Sequence(List.of());
    }

    static Job defer(Supplier<Job> choice) {
        return new Deferred(choice);
    }

    /** An action that takes no more than a moment. */
    static Job run(Runnable action) {
        return defer(() -> {
            action.run();
            return nothing();
        });
    }

    /** The counterpart of try-with-resources. It must be returned to the scheduler before anything else can fail. */
    static <R extends AutoCloseable> Job using(R resource, Function<R, Job> body) {
        return new Sequence(List.of(defer(() -> body.apply(resource)), new Close(resource)));
    }

    /** Covers the rows from 0 up to {@code rows} in runs short enough to yield between. One thread takes them in order. */
    static Job overRows(int rows, int threads, RowRun action) {
        int length = RowRun.LENGTH;
        return new Parallel(Math.ceilDiv(rows, length), threads, run -> () -> {
            int from = run * length;
            action.accept(from, from + Math.min(length, rows - from));
            return Progress.DONE;
        });
    }

    default Job then(Supplier<Job> next) {
        return new Sequence(List.of(this, defer(next)));
    }

    /** Work on the rows from {@code from} up to {@code to}. */
    interface RowRun {
        int LENGTH = 1 << 14;

        void accept(int from, int to);
    }
}
