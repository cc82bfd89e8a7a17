package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.ActorSystems;
import dev.troupe.cluster.Credentials;
import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.code.CodeLibrary;
import dev.troupe.runtime.console.WebConsole;
import dev.troupe.runtime.gateway.Gateway;
import dev.troupe.runtime.gateway.HttpRoutes;
import dev.troupe.runtime.gateway.Services;
import dev.troupe.runtime.job.JobHistory;
import dev.troupe.runtime.job.JobRunner;
import dev.troupe.runtime.session.LocalBackend;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** A standalone node: a worker of its cluster, and a gateway whose clients' queries it drives. Thread-safe. */
public final class Node implements AutoCloseable {
    private final Engine engine;
    private final Gateway gateway;
    private final JobRunner jobs;
    private volatile boolean leaving;

    private Node(Engine engine, Gateway gateway, Settings settings) {
        this.engine = engine;
        this.gateway = gateway;
        Member member = engine.members().getFirst();
        CodeLibrary code = member.resources().code();
        jobs = new JobRunner(
                settings,
                new JobRunner.Home(address(), ActorSystems.incarnation(member.system()), gateway.localAddress()),
                new JobHistory(settings, incarnation -> ActorSystems.hasMember(member.system(), incarnation)),
                code.store());
        gateway.http().route("/", new WebConsole(engine, jobs.history()));
        gateway.serve(new Services(
                client -> LocalBackend.sharing(engine, overlay(settings, client)),
                engine::workers,
                code,
                jobs,
                settings.get(Setting.JAR_LIMIT)));
    }

    /**
     * Starts a node with the application's configuration and {@code given} on top, and waits until it is up. It joins
     * the cluster of {@link Setting#NODE_SEEDS}, or with none forms its own.
     */
    public static Node start(Settings given) {
        Settings settings = TroupeConfig.settings(given);
        if (settings.get(Setting.NODES) > 1) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "%s is for an embedded cluster. Start further nodes with %s instead."
                            .formatted(Setting.NODES.key(), Setting.NODE_SEEDS.key()));
        }
        Credentials credentials = Credentials.ofNode(settings);
        // The port first: a node that cannot have it should not disturb the cluster.
        Gateway gateway = Gateway.bind(settings, credentials);
        try {
            return new Node(Engine.join(settings, credentials), gateway, settings);
        } catch (RuntimeException e) {
            gateway.close();
            throw e;
        }
    }

    /** Where clients connect: {@code troupe://host:port}. */
    public URI gateway() {
        return gateway.address();
    }

    /** The gateway's port, for a browser: {@code http://host:port}, or {@code https} if it wants TLS. */
    public URI web() {
        return gateway.webAddress();
    }

    /** What the gateway answers over HTTP. */
    public HttpRoutes http() {
        return gateway.http();
    }

    /** The {@code host:port} by which other nodes name this one as their seed. */
    public String address() {
        return ActorSystems.hostAndPort(engine.members().getFirst().system().address());
    }

    /** The jobs of this node, and of those that share its folder for them. */
    public JobHistory jobs() {
        return jobs.history();
    }

    /** How many workers are up, this one among them. */
    public int workers() {
        return engine.workers();
    }

    /** Waits until the node has been closed. If instead its cluster has put it out, this closes it and fails. */
    public void awaitTermination() {
        engine.terminated().toCompletableFuture().join();
        boolean expelled = !leaving;
        close();
        if (expelled) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "This node has stopped because it lost contact with most of its cluster. Start it again to rejoin.");
        }
    }

    /** Ends its jobs and the clients' sessions, leaves the cluster and stops. Other nodes' tasks here run again elsewhere. */
    @Override
    public synchronized void close() {
        leaving = true;
        jobs.close();
        gateway.close();
        engine.close();
    }

    Engine engine() {
        return engine;
    }

    private static Settings overlay(Settings base, Settings changes) {
        Map<String, String> overrides = new HashMap<>(base.overrides());
        overrides.putAll(changes.overrides());
        return new Settings(overrides);
    }
}
