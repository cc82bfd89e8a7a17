package dev.troupe.execution.pipeline;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Job} on threads that it shares with others, and never blocks one. No thread is in charge: whichever
 * finishes the last stepper of a parallel job goes on to the next job, so a run of small jobs stays on one thread.
 */
public final class Scheduler {
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

    private final Executor executor;
    /** The jobs still to do, next first. It is touched only while no stepper is unfinished. */
    private final Deque<Job> agenda = new ArrayDeque<>();

    private final Set<Strand> parked = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable TroupeException> failure = new AtomicReference<>();
    private final CompletableFuture<Void> completion = new CompletableFuture<>();

    /** Whom the present job works for. It changes with the agenda. */
    private Meter meter = Meter.NONE;

    private Scheduler(Executor executor) {
        this.executor = executor;
    }

    public static Scheduler start(Job job, Executor executor) {
        Scheduler scheduler = new Scheduler(executor);
        scheduler.agenda.push(job);
        scheduler.submit(scheduler.new Strand());
        return scheduler;
    }

    /** Completes when all steppers have stopped and all resources are closed, with the first failure if there was one. */
    public CompletionStage<Void> completion() {
        return completion;
    }

    /** Abandons the work at the end of each stepper's current step. Any thread may call this. */
    public void fail(Throwable cause) {
        if (failure.compareAndSet(null, TroupeException.from(cause))) {
            parked.forEach(this::wake);
        }
    }

    private boolean hasFailed() {
        return failure.get() != null;
    }

    /** Works through the agenda up to the next parallel job. With none left, it completes the run and returns null. */
    private @Nullable Crew advance() {
        while (!agenda.isEmpty()) {
            try {
                switch (agenda.pop()) {
                    case Job.Sequence(List<Job> jobs) -> jobs.reversed().forEach(agenda::push);
                    case Job.Close(AutoCloseable resource) -> resource.close();
                    case Job.Charge(Meter next) -> meter = next;
                    case Job.Deferred(Supplier<Job> choice) -> {
                        long start = meter.start();
                        agenda.push(hasFailed() ? Job.nothing() : choice.get());
                        meter.stop(start);
                    }
                    case Job.Parallel parallel -> {
                        if (parallel.count() > 0 && !hasFailed()) {
                            return new Crew(parallel);
                        }
                    }
                }
            } catch (Throwable cause) {
                fail(cause);
            }
        }
        TroupeException first = failure.get();
        if (first == null) {
            completion.complete(null);
        } else {
            completion.completeExceptionally(first);
        }
        return null;
    }

    private void submit(Strand strand) {
        try {
            executor.execute(strand);
        } catch (RejectedExecutionException cause) {
            fail(new TroupeException(ErrorCode.QUERY_CANCELLED, "The node is shutting down.", Origin.UNKNOWN, cause));
            // After a failure a strand only cleans up, which any thread can do.
            strand.run();
        }
    }

    private void park(Strand strand, CompletionStage<?> until) {
        parked.add(strand);
        until.whenComplete((_, cause) -> {
            if (cause != null) {
                fail(cause);
            }
            wake(strand);
        });
        if (hasFailed()) {
            wake(strand);
        }
    }

    private void wake(Strand strand) {
        if (parked.remove(strand)) {
            submit(strand);
        }
    }

    /** A parallel job under way. Steppers go to whoever asks first, so nobody waits for a thread that is slow to start. */
    private static final class Crew {
        final Job.Parallel job;
        final AtomicInteger claimed = new AtomicInteger();
        final AtomicInteger unfinished;

        Crew(Job.Parallel job) {
            this.job = job;
            unfinished = new AtomicInteger(job.count());
        }
    }

    /** One thread's worth of a crew, which runs stepper after stepper. */
    private final class Strand implements Runnable {
        private static final int NONE = -1;

        /** Null when it falls to this strand to find the next job. */
        private @Nullable Crew crew;

        private int number = NONE;
        private @Nullable Stepper stepper;

        @Override
        public void run() {
            long deadline = System.nanoTime() + SLICE_NANOS;
            while (hasFailed() || System.nanoTime() - deadline < 0) {
                Crew current = crew == null ? recruit() : crew;
                if (current == null || !claim(current)) {
                    return;
                }
                Progress progress = step(current);
                if (progress instanceof Progress.Waiting(CompletionStage<?> until)) {
                    park(this, until);
                    return;
                }
                if (progress.equals(Progress.DONE)) {
                    number = NONE;
                    stepper = null;
                    crew = current.unfinished.decrementAndGet() == 0 ? null : current;
                }
            }
            submit(this);
        }

        private @Nullable Crew recruit() {
            Crew next = advance();
            crew = next;
            for (int i = 1; next != null && i < Math.min(next.job.count(), next.job.threads()); i++) {
                Strand helper = new Strand();
                helper.crew = next;
                submit(helper);
            }
            return next;
        }

        private boolean claim(Crew current) {
            if (number == NONE) {
                number = current.claimed.getAndIncrement();
            }
            return number < current.job.count();
        }

        private Progress step(Crew current) {
            if (hasFailed()) {
                return Progress.DONE;
            }
            try {
                if (stepper == null) {
                    stepper = current.job.steppers().apply(number);
                }
                long start = meter.start();
                Progress progress = stepper.step();
                meter.stop(start);
                return progress;
            } catch (Throwable cause) {
                fail(cause);
                return Progress.DONE;
            }
        }
    }
}
