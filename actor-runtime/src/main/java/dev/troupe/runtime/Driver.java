package dev.troupe.runtime;

import akka.actor.Address;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Actor;
import dev.troupe.cluster.ActorSystems;
import dev.troupe.cluster.Message;
import dev.troupe.cluster.MessageSerializer;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.runtime.schedule.Placement;
import dev.troupe.runtime.schedule.Schedule;
import dev.troupe.runtime.schedule.TaskId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sees one query through: has it planned, starts each stage when its inputs are complete, and connects the last to the
 * result. However the query ends, the result hears of it only when every worker has let go of it, or is lost.
 */
final class Driver extends Actor<Driver.Command> {
    sealed interface Command {}

    /** The reader has had the last row. */
    record Drained() implements Command {}

    record Abort(TroupeException reason) implements Command {}

    /** The nodes that can still be reached. */
    record WorkersChanged(Set<Address> present) implements Command {}

    private record Planned(Dispatch dispatch) implements Command {}

    private record Repeat() implements Command {}

    sealed interface Report extends Command, Message {}

    /** The task's output exists, though it may still be empty. */
    record TaskStarted(TaskId task) implements Report {}

    /** With the rows in each partition of its output. */
    record TaskFinished(TaskId task, List<Long> rows) implements Report {}

    record TaskFailed(TaskId task, TroupeException failure) implements Report {}

    record QueryEnded(int worker) implements Report {}

    private final long query;
    private final List<Peer> workers;
    private final QueryResult result;
    private final Map<TaskId, Worker.StartTask> running = new HashMap<>();
    private final Set<TaskId> unstartedResultTasks = new HashSet<>();
    /** The workers that may hold something of the query. */
    private final Set<Integer> engaged = new HashSet<>();

    private final Set<Integer> lost = new HashSet<>();
    private @Nullable Dispatch dispatch;
    private @Nullable BatchSource rows;
    private boolean drained;
    private boolean ending;
    private @Nullable TroupeException failure;

    private Driver(
            ActorContext<Command> context, long query, Coordinator.Run run, List<Peer> workers, NodeResources node) {
        super(context);
        this.query = query;
        this.workers = workers;
        result = run.result();
        result.drivenBy(self);
        ActorSystem<?> system = context.getSystem();
        context.pipeToSelf(
                CompletableFuture.supplyAsync(() -> plan(query, run, workers, node, system), node.planning()),
                (planned, thrown) -> thrown == null ? new Planned(planned) : new Abort(TroupeException.from(thrown)));
    }

    static Behavior<Command> create(long query, Coordinator.Run run, List<Peer> workers, NodeResources node) {
        return Behaviors.setup(context -> new Driver(context, query, run, workers, node));
    }

    static TroupeException lost(Address worker) {
        return new TroupeException(
                ErrorCode.WORKER_UNAVAILABLE,
                "The worker %s was lost while it had a part in the query. Run the query again."
                        .formatted(ActorSystems.hostAndPort(worker)));
    }

    private static Dispatch plan(
            long query, Coordinator.Run run, List<Peer> workers, NodeResources node, ActorSystem<?> system) {
        if (workers.isEmpty()) {
            throw new TroupeException(ErrorCode.WORKER_UNAVAILABLE, "No worker is up.");
        }
        int home = IntStream.range(0, workers.size())
                .filter(worker -> workers.get(worker).address().equals(system.address()))
                .findFirst()
                .orElse(Placement.NO_WORKER);
        Placement placement = new Placement(run.planning().plan(workers.size()), workers.size(), home);
        return new Dispatch(
                query, placement, workers, run.settings(), node.shuffle(), () -> MessageSerializer.codecOf(system));
    }

    @Override
    protected void on(Command command) {
        try {
            handle(command);
        } catch (RuntimeException e) {
            end(TroupeException.from(e));
        }
        if (ending && engaged.isEmpty()) {
            stop();
        }
    }

    @Override
    protected void stopped() {
        if (dispatch != null) {
            dispatch.close();
        }
        if (rows != null) {
            rows.close();
        }
        result.end(ending ? failure : QueryResult.engineStopped());
    }

    private void handle(Command command) {
        switch (command) {
            case Planned planned -> begin(planned.dispatch());
            case TaskStarted(TaskId task) -> started(task);
            case TaskFinished(TaskId task, List<Long> partitionRows) -> finished(task, partitionRows);
            case TaskFailed failed -> end(failed.failure());
            case Drained() -> {
                drained = true;
                endIfComplete();
            }
            case Abort(TroupeException reason) -> end(reason);
            case WorkersChanged(Set<Address> present) -> {
                IntStream.range(0, workers.size())
                        .filter(worker -> !present.contains(workers.get(worker).address()))
                        .forEach(lost::add);
                engaged.removeAll(lost);
                failIfWorkerLost();
            }
            case QueryEnded(int worker) -> engaged.remove(worker);
            case Repeat() -> repeat();
        }
    }

    private void begin(Dispatch planned) {
        dispatch = planned;
        result.planned(planned.placement().plan().schema());
        unstartedResultTasks.addAll(planned.placement().resultTasks());
        failIfWorkerLost();
        if (!ending) {
            planned.schedule().first().forEach(this::startStage);
        }
    }

    private void startStage(int stage) {
        Placement placement = dispatch().placement();
        for (TaskId task : placement.tasks(stage)) {
            Worker.StartTask orders = dispatch().orders(task, self.narrow());
            running.put(task, orders);
            engaged.add(placement.worker(task));
            tellWorkerOf(task, orders);
            if (!placement.isHome(task)) {
                startRepeating(new Repeat());
            }
        }
    }

    private void started(TaskId task) {
        if (!ending && unstartedResultTasks.remove(task) && unstartedResultTasks.isEmpty()) {
            rows = dispatch().result();
            result.connect(rows.newReader());
        }
    }

    private void finished(TaskId task, List<Long> partitionRows) {
        if (ending) {
            return;
        }
        started(task);
        running.remove(task);
        Schedule.Step step = dispatch().schedule().finished(task, partitionRows);
        for (int stage : step.spent()) {
            dispatch()
                    .placement()
                    .tasks(stage)
                    .forEach(spent -> tellWorkerOf(spent, new Worker.FreeOutput(query, spent)));
        }
        step.ready().forEach(this::startStage);
        endIfComplete();
    }

    private void endIfComplete() {
        if (drained && dispatch().schedule().isComplete()) {
            end(null);
        }
    }

    private void failIfWorkerLost() {
        if (dispatch != null && !lost.isEmpty()) {
            Placement placement = dispatch.placement();
            placement
                    .tasks()
                    .map(placement::worker)
                    .filter(lost::contains)
                    .findFirst()
                    .ifPresent(worker -> end(lost(workers.get(worker).address())));
        }
    }

    /** The first outcome stands. */
    private void end(@Nullable TroupeException outcome) {
        if (!ending) {
            ending = true;
            failure = outcome;
            if (outcome != null) {
                result.failing();
            }
            repeat();
        }
    }

    private void repeat() {
        if (ending) {
            engaged.forEach(
                    worker -> workers.get(worker).worker().tell(new Worker.EndQuery(query, worker, self.narrow())));
        } else {
            running.forEach(this::tellWorkerOf);
        }
    }

    private void tellWorkerOf(TaskId task, Worker.Request request) {
        workers.get(dispatch().placement().worker(task)).worker().tell(request);
    }

    private Dispatch dispatch() {
        return Objects.requireNonNull(dispatch);
    }
}
