package dev.troupe.runtime;

import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Actor;
import dev.troupe.cluster.Codec;
import dev.troupe.cluster.MessageSerializer;
import dev.troupe.execution.Task;
import dev.troupe.shuffle.FeedAddress;
import dev.troupe.shuffle.Output;
import dev.troupe.shuffle.OutputId;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs one stage's task on one worker, and then keeps its output until it is told to stop. */
final class StageActor extends Actor<StageActor.Command> {
    sealed interface Command {}

    /** The driver has repeated its orders, so it lacks the latest report. */
    record ReportAgain() implements Command {}

    /** Cancels the task if it runs. The actor ends, and frees the output, once no thread works for it. */
    record Stop() implements Command {}

    private record Unpacked(TaskPlan plan) implements Command {}

    private record Ended(@Nullable Throwable failure) implements Command {}

    /** A report must fit in a message, whatever the user's text is. */
    private static final int MAX_REPORTED_CHARS = 32 * 1024;

    private final Worker.StartTask orders;
    private final NodeResources node;
    private final Output output;
    private Driver.Report report;
    private @Nullable CompletableFuture<byte[]> download;
    /** Set while it runs. */
    private @Nullable Task task;

    private boolean dismissed;

    private StageActor(ActorContext<Command> context, Worker.StartTask orders, NodeResources node) {
        super(context);
        this.orders = orders;
        this.node = node;
        output = node.shuffle()
                .open(
                        new OutputId(
                                orders.query(),
                                orders.task().stage(),
                                orders.task().index()),
                        orders.layout());
        report = new Driver.TaskStarted(orders.task());
        orders.driver().tell(report);
        switch (orders.plan()) {
            case TaskPlan.ByReference(TaskPlan plan) -> start(plan);
            case TaskPlan.Inline(byte[] bytes) -> unpack(CompletableFuture.completedFuture(bytes));
            case TaskPlan.Offered(FeedAddress address) -> {
                download = node.shuffle().fetch(address, node.compute());
                unpack(download);
            }
        }
    }

    static Behavior<Command> create(Worker.StartTask orders, NodeResources node) {
        return Behaviors.setup(context -> new StageActor(context, orders, node));
    }

    @Override
    protected void on(Command command) {
        switch (command) {
            case ReportAgain() -> orders.driver().tell(report);
            case Unpacked(TaskPlan plan) -> start(plan);
            case Ended ended -> end(ended.failure());
            case Stop() -> {
                dismissed = true;
                if (task == null) {
                    stop();
                } else {
                    task.cancel();
                }
            }
        }
    }

    @Override
    protected void stopped() {
        if (download != null) {
            download.cancel(false);
        }
        if (task != null) {
            task.cancel();
        }
        output.free();
        if (!dismissed && report instanceof Driver.TaskStarted) {
            orders.driver()
                    .tell(new Driver.TaskFailed(
                            orders.task(), Driver.lost(context.getSystem().address())));
        }
    }

    private void unpack(CompletableFuture<byte[]> bytes) {
        Codec codec = MessageSerializer.codecOf(context.getSystem());
        context.pipeToSelf(
                bytes.thenApplyAsync(plan -> codec.decode(plan, TaskPlan.class), node.compute()),
                (plan, failure) -> failure == null ? new Unpacked(plan) : new Ended(failure));
    }

    private void start(TaskPlan plan) {
        task = Task.start(plan.stage(), new StageEnvironment(orders, plan, output, node));
        context.pipeToSelf(task.completion(), (_, failure) -> new Ended(failure));
    }

    private void end(@Nullable Throwable failure) {
        task = null;
        if (dismissed) {
            stop();
            return;
        }
        report = failure == null
                ? new Driver.TaskFinished(orders.task(), output.rows())
                : new Driver.TaskFailed(orders.task(), reportable(TroupeException.from(failure)));
        orders.driver().tell(report);
    }

    private TroupeException reportable(TroupeException failure) {
        if (orders.plan() instanceof TaskPlan.ByReference) {
            return failure;
        }
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            context.getLog().error("A task failed, and its stack trace does not travel to the driver", failure);
        }
        String problem = failure.problem();
        if (problem.length() > MAX_REPORTED_CHARS) {
            problem = problem.substring(0, MAX_REPORTED_CHARS) + "…";
        }
        return failure.origin() instanceof Origin.SqlText text && text.sql().length() > MAX_REPORTED_CHARS
                ? new TroupeException(failure.code(), problem + "\n" + text.describe())
                : new TroupeException(failure.code(), problem, failure.origin());
    }
}
