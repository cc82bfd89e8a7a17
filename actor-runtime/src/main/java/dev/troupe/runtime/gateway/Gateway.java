package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Loopback;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.spi.Backend;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for clients, and gives each that shows the token a session of its own. */
public final class Gateway implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    /** Connections beyond these are told that the gateway is full. */
    private static final int MAX_SESSIONS = 512;

    /** Connections beyond these are closed unheard, so that strangers cannot use up the threads. */
    private static final int MAX_CONNECTIONS = 2 * MAX_SESSIONS;

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(200);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    private final ServerSocket listener;
    private final String token;
    private final Set<Wire> connections = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("troupe-gateway-", 1).daemon().factory());

    private Gateway(ServerSocket listener, String token) {
        this.listener = listener;
        this.token = token;
    }

    /** Takes the port, and creates the token if there is none. Clients wait until {@link #serve} is called. */
    public static Gateway bind(Settings settings) {
        InetAddress host = Loopback.require(settings.get(Setting.NODE_HOST), Setting.NODE_HOST.key());
        String token = new TokenFile(settings).readOrCreate();
        int port = settings.get(Setting.GATEWAY_PORT);
        try {
            return new Gateway(new ServerSocket(port, MAX_SESSIONS, host), token);
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.CONNECTION_FAILED,
                    "The gateway cannot listen at %s:%d (%s). Set %s to another port."
                            .formatted(Loopback.spell(host), port, e.getMessage(), Setting.GATEWAY_PORT.key()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** Starts to accept clients. {@code sessions} opens a session with a client's changes to the settings. */
    public void serve(Function<Settings, Backend> sessions, IntSupplier workers) {
        threads.execute(() -> {
            while (!listener.isClosed()) {
                accept(sessions, workers);
            }
        });
    }

    /** Where clients connect: {@code troupe://host:port}. */
    public URI address() {
        return URI.create(GatewayClient.SCHEME + "://" + Loopback.spell(listener.getInetAddress()) + ":"
                + listener.getLocalPort());
    }

    /** Ends all sessions, which cancels what they run. */
    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            LOG.warn("The gateway's port did not close cleanly", e);
        }
        threads.shutdown();
        connections.forEach(Wire::close);
        try {
            if (!threads.awaitTermination(CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void accept(Function<Settings, Backend> sessions, IntSupplier workers) {
        try {
            Socket socket = listener.accept();
            if (connections.size() >= MAX_CONNECTIONS) {
                socket.close();
                return;
            }
            Wire wire = new Wire(socket);
            connections.add(wire);
            try {
                threads.execute(() -> converse(wire, sessions, workers));
            } catch (RejectedExecutionException _) {
                wire.close();
            }
        } catch (IOException e) {
            if (!listener.isClosed()) {
                LOG.warn("The gateway could not accept a connection", e);
                LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
            }
        }
    }

    private void converse(Wire wire, Function<Settings, Backend> sessions, IntSupplier workers) {
        try (wire) {
            if (Handshake.answer(wire, token, () -> connections.size() <= MAX_SESSIONS)) {
                ServedSession.serve(wire, sessions, workers, threads);
            }
        } catch (IOException | RejectedExecutionException e) {
            LOG.debug("A connection has ended: {}", e.toString());
        } finally {
            connections.remove(wire);
        }
    }
}
