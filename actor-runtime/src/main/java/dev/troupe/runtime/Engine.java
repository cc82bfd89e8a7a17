package dev.troupe.runtime;

import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.AskPattern;
import dev.troupe.cluster.ActorSystems;
import dev.troupe.cluster.Credentials;
import dev.troupe.cluster.StandaloneSystem;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.runtime.history.QueryHistory;
import dev.troupe.runtime.profile.MeasuredResult;
import dev.troupe.runtime.profile.Measurements;
import dev.troupe.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One node's engine, with the actors and threads that run queries. Several sessions may share it. Thread-safe. */
public final class Engine implements AutoCloseable {
    /** Plans a query for a number of workers. It runs on a thread that may block, and may throw. */
    public interface Planning {
        StagedPlan plan(int workers);
    }

    /** How long closing waits for cancelled queries before it ends their actors. */
    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(5);

    private static final Duration STATUS_TIMEOUT = Duration.ofSeconds(3);

    /** The first drives the queries. Any others are the rest of a cluster within this JVM. */
    private final List<Member> members;

    private final Runnable endActors;
    private final Set<QueryResult> running = ConcurrentHashMap.newKeySet();
    private volatile @Nullable QueryHistory history;
    private volatile boolean stopped;
    private boolean closed;

    private Engine(List<Member> members, Runnable endActors) {
        this.members = members;
        this.endActors = endActors;
        var _ = terminated().whenComplete((_, _) -> {
            stopped = true;
            running.forEach(result -> result.end(QueryResult.engineStopped()));
        });
    }

    /** Starts an embedded engine: with no port, or with {@code troupe.nodes} above 1 as a cluster over loopback. */
    public static Engine start(Settings settings) {
        int nodes = settings.get(Setting.NODES);
        List<ActorSystem<Void>> systems =
                nodes == 1 ? List.of(ActorSystems.local()) : ActorSystems.cluster(nodes, Member.PROTOCOL);
        Settings each = settings.with(
                        Setting.MEMORY_LIMIT.key(), Long.toString(settings.get(Setting.MEMORY_LIMIT) / nodes))
                .with(Setting.CACHE_SIZE.key(), Long.toString(settings.get(Setting.CACHE_SIZE) / nodes));
        return start(systems, each, () -> {}, () -> ActorSystems.terminate(systems));
    }

    /** Starts an engine on an application's system, and returns at once. It is to be closed when that has ended. */
    public static Engine on(ActorSystem<?> host, Settings settings) {
        return new Engine(List.of(Member.start(host, settings)), () -> {});
    }

    /** Starts the engine of a standalone node, and waits until its cluster has admitted it. */
    static Engine join(Settings settings, Credentials credentials) {
        StandaloneSystem node = new StandaloneSystem(settings, credentials, Member.PROTOCOL);
        return start(List.of(node.system()), settings, node::join, () -> ActorSystems.leave(node.system()));
    }

    private static Engine start(List<ActorSystem<Void>> systems, Settings settings, Runnable join, Runnable endActors) {
        List<Member> members = new ArrayList<>();
        try {
            systems.forEach(system -> members.add(Member.start(system, settings)));
            join.run();
            members.getFirst().workers().await(members.size(), ActorSystems.joinTimeout(systems.getFirst()));
            return new Engine(members, endActors);
        } catch (RuntimeException e) {
            ActorSystems.terminate(systems);
            members.forEach(member -> member.resources().close());
            throw e;
        }
    }

    /** The storage of this node, on which its queries are planned. */
    public Storage storage() {
        return members.getFirst().resources().storage();
    }

    /** The memory of this node. */
    public MemoryBudget budget() {
        return members.getFirst().resources().budget();
    }

    /** How many workers are up. */
    public int workers() {
        return members.getFirst().workers().get();
    }

    /** Waits until at least {@code count} workers are up, and fails if that takes longer than {@code timeout}. */
    public void awaitWorkers(int count, Duration timeout) {
        members.getFirst().workers().await(count, timeout);
    }

    /** Asks the workers that are up, and gives each one's answer by its address: none if it takes some seconds. */
    public Map<String, Optional<NodeStatus>> nodes() {
        Member self = members.getFirst();
        Map<String, CompletableFuture<Optional<NodeStatus>>> asked = new HashMap<>();
        for (Peer peer : self.workers().peers()) {
            asked.put(
                    ActorSystems.hostAndPort(peer.address()),
                    AskPattern.<Worker.Command, NodeStatus>ask(
                                    peer.worker(),
                                    Worker.AskStatus::new,
                                    STATUS_TIMEOUT,
                                    self.system().scheduler())
                            .handle((status, _) -> Optional.ofNullable(status))
                            .toCompletableFuture());
        }
        Map<String, Optional<NodeStatus>> answers = new TreeMap<>();
        asked.forEach((address, answer) -> answers.put(address, answer.join()));
        return answers;
    }

    /** Has sessions note their statements from now on. */
    public synchronized QueryHistory keepHistory() {
        QueryHistory kept = Objects.requireNonNullElseGet(history, QueryHistory::new);
        history = kept;
        return kept;
    }

    /** Empty unless someone has asked to {@link #keepHistory keep} one. */
    public Optional<QueryHistory> history() {
        return Optional.ofNullable(history);
    }

    /**
     * Spawns a driver for one query, and returns at once. When the result has ended, failed or been closed, no task
     * of the query is still at work on a node that can be reached.
     */
    public MeasuredResult run(Planning planning, Settings settings) {
        return run(planning, settings, false);
    }

    /** The same, with something to do once the query has ended in whatever way, on a thread that may block. */
    public MeasuredResult run(Planning planning, Settings settings, Runnable atEnd) {
        QueryResult result = run(planning, settings, false);
        var _ = result.ended()
                .thenRunAsync(atEnd, members.getFirst().resources().planning());
        return result;
    }

    /**
     * Runs a query to its end for what can be learned of it, and drops its rows.
     *
     * @param timed whether to take the time and the bytes of each operator too
     * @param started gets the result, in order to cancel it
     */
    public Measurements measure(Planning planning, Settings settings, boolean timed, Consumer<MeasuredResult> started) {
        try (QueryResult result = run(planning, settings, timed)) {
            started.accept(result);
            return result.drain();
        }
    }

    private QueryResult run(Planning planning, Settings settings, boolean timed) {
        QueryResult result = new QueryResult();
        running.add(result);
        var _ = result.ended().thenRun(() -> running.remove(result));
        if (stopped) {
            result.end(QueryResult.engineStopped());
        } else {
            members.getFirst().coordinator().tell(new Coordinator.Run(planning, settings, timed, result));
        }
        return result;
    }

    /** Refuses new queries and cancels the running ones. The result completes when they have ended, or after some seconds. */
    public CompletionStage<?> stopQueries() {
        stopped = true;
        running.forEach(QueryResult::cancel);
        return CompletableFuture.allOf(running.stream()
                        .map(result -> result.ended().toCompletableFuture())
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, CANCEL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Cancels running queries and stops every thread that the engine started. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        stopQueries().toCompletableFuture().join();
        endActors.run();
        members.forEach(member -> member.resources().close());
    }

    List<Member> members() {
        return members;
    }

    /** Completes when the actors have ended: by {@link #close}, or because the cluster has put this node out. */
    CompletionStage<?> terminated() {
        return members.getFirst().system().getWhenTerminated();
    }
}
