package dev.troupe.runtime.code;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.DispatcherSelector;
import akka.actor.typed.Terminated;
import akka.actor.typed.javadsl.AskPattern;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;

/**
 * The users' code on one node. Each class loader of a client has a twin here, under the same key. A twin lasts while
 * some session, on any node, still offers its code. Thread-safe.
 */
public final class CodeLibrary implements AutoCloseable {
    /** The roots of what nodes say to each other about code. */
    public static final List<Class<?>> MESSAGES = List.of(CodeServer.Read.class, CodeServer.Chunk.class);

    private static final Duration CHUNK_TIMEOUT = Duration.ofSeconds(5);
    private static final int CHUNK_ATTEMPTS = 6;

    /** Code that sessions of this node have brought. */
    private record Offer(ActorRef<CodeServer.Command> server, Set<Artifact> jars, Set<Object> sessions) {}

    /** A loader, and the servers that have led to it and are still alive. */
    private record Twin(JobLoader loader, Set<ActorRef<CodeServer.Read>> servers) {}

    private final ActorSystem<?> system;
    private final ArtifactStore store = new ArtifactStore();
    private final Map<String, Offer> offers = new HashMap<>();
    private final Map<String, Twin> twins = new HashMap<>();

    public CodeLibrary(ActorSystem<?> system) {
        this.system = system;
    }

    public ArtifactStore store() {
        return store;
    }

    /** Makes {@code jars}, which are in the store, part of the code under {@code key}, until {@code session} withdraws. */
    public synchronized void offer(Object session, String key, List<Artifact> jars) {
        Offer offer = offers.computeIfAbsent(
                key,
                _ -> new Offer(
                        system.systemActorOf(
                                CodeServer.create(store),
                                "troupe-code-" + UUID.randomUUID(),
                                DispatcherSelector.blocking()),
                        new LinkedHashSet<>(),
                        new HashSet<>()));
        offer.sessions().add(session);
        jars.forEach(twin(key, offer.server().narrow())::add);
        offer.jars().addAll(jars);
    }

    public synchronized void withdraw(Object session) {
        for (Iterator<Offer> all = offers.values().iterator(); all.hasNext(); ) {
            Offer offer = all.next();
            if (offer.sessions().remove(session) && offer.sessions().isEmpty()) {
                offer.server().tell(new CodeServer.Stop());
                all.remove();
            }
        }
    }

    /** What other nodes need for closures with these keys. Code that no session has brought is on their class path, or nowhere. */
    public synchronized List<SharedCode> describe(Set<String> keys) {
        return offers.entrySet().stream()
                .filter(offer -> keys.contains(offer.getKey()))
                .map(offer -> new SharedCode(
                        offer.getKey(),
                        List.copyOf(offer.getValue().jars()),
                        offer.getValue().server().narrow()))
                .toList();
    }

    /** Completes when closures can find {@code code}. What is missing is pulled on {@code waiting}, whose threads may block. */
    public CompletableFuture<Void> load(List<SharedCode> code, Executor waiting) {
        return code.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.runAsync(() -> code.forEach(this::load), waiting);
    }

    /** How many class loaders are open. */
    public synchronized int loaders() {
        return twins.size();
    }

    @Override
    public synchronized void close() {
        twins.values().forEach(twin -> twin.loader().close());
        twins.clear();
        store.close();
    }

    private void load(SharedCode code) {
        JobLoader loader = twin(code.key(), code.server());
        // Of the tasks that arrive together, one pulls and the others wait.
        loader.loading.lock();
        try {
            for (Artifact jar : code.jars()) {
                if (!store.has(jar)) {
                    pull(jar, code.server());
                }
                loader.add(jar);
            }
        } finally {
            loader.loading.unlock();
        }
    }

    private synchronized JobLoader twin(String key, ActorRef<CodeServer.Read> server) {
        Twin twin = twins.computeIfAbsent(key, _ -> new Twin(JobLoader.register(key, store), new HashSet<>()));
        if (twin.servers().add(server)) {
            Behavior<Void> watcher = Behaviors.setup(context -> {
                context.watch(server);
                return Behaviors.receive(Void.class)
                        .onSignal(Terminated.class, _ -> {
                            serverGone(key, server);
                            return Behaviors.stopped();
                        })
                        .build();
            });
            system.systemActorOf(watcher, "troupe-code-watch-" + UUID.randomUUID(), DispatcherSelector.blocking());
        }
        return twin.loader();
    }

    private synchronized void serverGone(String key, ActorRef<CodeServer.Read> server) {
        Twin twin = twins.get(key);
        if (twin != null && twin.servers().remove(server) && twin.servers().isEmpty()) {
            twins.remove(key);
            twin.loader().close();
        }
    }

    private void pull(Artifact jar, ActorRef<CodeServer.Read> server) {
        try (ArtifactStore.Draft draft = store.draft(jar)) {
            boolean whole = false;
            while (!whole) {
                whole = draft.append(chunk(jar, draft.received(), server));
            }
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_EXECUTE_UDF,
                    "A worker cannot fetch a jar of your code: " + e.getMessage(),
                    Origin.UNKNOWN,
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE, "A worker stopped while it fetched your code.", Origin.UNKNOWN, e);
        }
    }

    private byte[] chunk(Artifact jar, long offset, ActorRef<CodeServer.Read> server)
            throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return AskPattern.<CodeServer.Read, CodeServer.Chunk>ask(
                                server,
                                replyTo -> new CodeServer.Read(jar, offset, replyTo),
                                CHUNK_TIMEOUT,
                                system.scheduler())
                        .toCompletableFuture()
                        .get()
                        .bytes();
            } catch (ExecutionException e) {
                if (attempt == CHUNK_ATTEMPTS) {
                    throw new IOException("the node that has it does not answer", e);
                }
            }
        }
    }
}
