package dev.troupe.akka;

import akka.Done;
import akka.actor.ClassicActorSystemProvider;
import akka.actor.CoordinatedShutdown;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Extension;
import akka.actor.typed.ExtensionId;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Adapter;
import dev.troupe.Session;
import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.session.LocalBackend;
import java.time.Duration;
import java.util.concurrent.CompletionStage;

/**
 * The engine of one actor system. It takes its settings from that system's configuration, computes on threads of its
 * own, and ends with the system. In a cluster, the members with the role {@code worker} run its tasks.
 */
public final class TroupeExtension implements Extension {
    /** What {@code akka.actor.typed.extensions} names, so that the engine starts with its system. */
    public static final class Id extends ExtensionId<TroupeExtension> {
        private static final Id INSTANCE = new Id();

        private Id() {}

        /** Akka finds this method by its name. */
        public static Id getInstance() {
            return INSTANCE;
        }

        @Override
        public TroupeExtension createExtension(ActorSystem<?> system) {
            return new TroupeExtension(system);
        }
    }

    private final Engine engine;
    private final Settings settings;
    private final Session session;
    private final ActorRef<Queries.Command> queries;

    private TroupeExtension(ActorSystem<?> system) {
        HostCheck.require(system);
        settings = TroupeConfig.settingsIn(system.settings().config());
        engine = Engine.on(system, settings);
        session = new Session(LocalBackend.lasting(engine, settings));
        queries = system.systemActorOf(Queries.create(session), "troupe-queries", Props.empty());

        // Requests that the application lets finish still have their queries; the worker stays until its member has
        // left.
        CoordinatedShutdown.get(system)
                .addTask(
                        CoordinatedShutdown.PhaseServiceStop(),
                        "troupe-cancel-queries",
                        () -> engine.stopQueries().thenApply(_ -> Done.done()));
        system.classicSystem().registerOnTermination((Runnable) engine::close);
    }

    /** The engine of a typed or a classic system. The first call starts it. */
    public static TroupeExtension get(ClassicActorSystemProvider system) {
        return Id.getInstance().apply(Adapter.toTyped(system.classicSystem()));
    }

    /** The session that the whole system shares. Closing it does nothing. Its methods wait, so they are not for actors. */
    public Session session() {
        return session;
    }

    /** A session with settings and temporary views of its own, for the caller to close. */
    public Session newSession() {
        return new Session(LocalBackend.sharing(engine, settings));
    }

    /** The actor that runs statements in the shared {@link #session}. */
    public ActorRef<Queries.Command> queries() {
        return queries;
    }

    /** How many workers are up. */
    public int workers() {
        return engine.workers();
    }

    /** Completes once at least {@code count} workers are up, and fails if that takes longer than {@code timeout}. */
    public CompletionStage<Done> whenWorkersUp(int count, Duration timeout) {
        return Blocking.call(() -> {
            engine.awaitWorkers(count, timeout);
            return Done.done();
        });
    }

    Engine engine() {
        return engine;
    }
}
