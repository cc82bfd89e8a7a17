package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Codec;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A client's end of an open connection: it matches answers with requests. Thread-safe. */
final class Calls implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    /** A waiting client checks on the node this often, and gives it up after so many checks with nothing heard. */
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

    private static final int MOST_SILENT_CHECKS = 6;

    private final Wire wire;
    private final String address;
    private final AtomicLong numbers = new AtomicLong();
    private final Map<Long, CompletableFuture<Wire.Frame>> unanswered = new ConcurrentHashMap<>();
    private final Uploads uploads = new Uploads(this);
    private final Thread receiver;
    private final AtomicInteger silentChecks = new AtomicInteger();
    private volatile boolean closed;
    private volatile boolean broken;

    Calls(Wire wire, String address) {
        this(wire, address, CHECK_INTERVAL);
    }

    Calls(Wire wire, String address, Duration checkInterval) {
        this.wire = wire;
        this.address = address;
        receiver = Thread.ofPlatform().name("troupe-client").daemon().start(this::receive);
        Thread.startVirtualThread(() -> watch(checkInterval));
    }

    /** A number that this connection has not used before. */
    long nextNumber() {
        return numbers.incrementAndGet();
    }

    Uploads uploads() {
        return uploads;
    }

    /** Sends a request and waits for its answer. */
    <T> T call(Request request, Class<T> answer) {
        return await(send(request), answer);
    }

    /** Sends a request, after the classes of any closures in it. Any failure comes out of the result, which is for {@link #await}. */
    CompletableFuture<Wire.Frame> send(Request request) {
        long call = nextNumber();
        CompletableFuture<Wire.Frame> answer = new CompletableFuture<>();
        unanswered.put(call, answer);
        try {
            if (closed || broken) {
                throw ended();
            }
            Codec.Encoded encoded = Wire.CODEC.encodeWithLoaders(request);
            encoded.loaders().forEach(uploads::sendCode);
            wire.send(new Wire.Frame(call, encoded.bytes()));
        } catch (IOException | TroupeException e) {
            unanswered.remove(call);
            answer.completeExceptionally(e instanceof TroupeException ? e : ended());
        }
        return answer;
    }

    /** Waits for an answer, and returns its value or throws its failure. */
    static <T> T await(CompletableFuture<Wire.Frame> answer, Class<T> type) {
        try {
            Object value = Wire.CODEC.decode(answer.join().bytes(), Object.class);
            if (value instanceof TroupeException failure) {
                throw failure;
            }
            return type.cast(value);
        } catch (CompletionException e) {
            throw TroupeException.from(e);
        }
    }

    /** Waits for the gateway to hang up, which it does when it has freed the session. */
    @Override
    public void close() {
        closed = true;
        try (wire) {
            wire.endOutput();
            receiver.join(CLOSE_TIMEOUT);
        } catch (IOException _) {
            // The connection had ended already.
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** A node that hangs keeps its connection open. Checks are counted, not timed, so that a pause of the client is no fault of the node's. */
    private void watch(Duration interval) {
        try {
            while (!receiver.join(interval)) {
                int silent = unanswered.isEmpty() ? 0 : silentChecks.incrementAndGet();
                if (silent == 1) {
                    // Any answer will do. Sending may block, if the node has stopped reading.
                    Thread.startVirtualThread(() -> {
                        var _ = send(new Request.CountWorkers());
                    });
                } else if (silent > MOST_SILENT_CHECKS) {
                    wire.close();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void receive() {
        try (wire) {
            while (true) {
                Wire.Frame frame = wire.receive();
                silentChecks.set(0);
                Optional.ofNullable(unanswered.remove(frame.call())).ifPresent(answer -> answer.complete(frame));
            }
        } catch (IOException _) {
            // Whatever the reason, callers learn the same.
        } finally {
            broken = true;
            unanswered.values().forEach(answer -> answer.completeExceptionally(ended()));
        }
    }

    private TroupeException ended() {
        return closed
                ? new TroupeException(ErrorCode.SESSION_CLOSED, "The session has been closed.")
                : new TroupeException(ErrorCode.CONNECTION_FAILED, "The connection to " + address + " was lost.");
    }
}
