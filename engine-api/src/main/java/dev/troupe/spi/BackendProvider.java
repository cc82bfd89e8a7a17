package dev.troupe.spi;

import dev.troupe.config.Settings;
import dev.troupe.job.Jobs;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Opens sessions. Found by {@link java.util.ServiceLoader}. */
public interface BackendProvider {
    /** Starts an engine in this JVM, which ends when the backend is closed. */
    Backend open(Settings settings);

    /**
     * Opens a session on the cluster whose gateway listens at {@code troupe://host:port}.
     *
     * @param token the gateway's token, or null for the one that a node on this machine keeps
     */
    Backend connect(URI gateway, @Nullable String token, Settings settings);

    /** Connects in the same way, to submit and watch jobs. */
    Jobs jobs(URI gateway, @Nullable String token, Settings settings);
}
