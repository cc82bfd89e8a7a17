package dev.troupe;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.job.Jobs;
import dev.troupe.spi.BackendProvider;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Opens sessions.
 *
 * {@snippet :
 * try (Session troupe = Troupe.builder().warehouse("warehouse").open()) {
 *     troupe.read().orc("data/orders").groupBy("o_orderstatus").count().show();
 * }
 * }
 */
public final class Troupe {
    private Troupe() {}

    /** Starts describing a session. */
    public static Builder builder() {
        return new Builder();
    }

    /** Opens a session on the cluster at {@code troupe://host:port}, with the token that a node on this machine keeps. */
    public static Session connect(String url) {
        return builder().connect(url);
    }

    /** The settings of a session to be opened. */
    public static final class Builder {
        private Settings settings = Settings.DEFAULTS;
        private @Nullable String token;

        private Builder() {}

        /** The directory of the catalog. Without one, tables are forgotten when the session closes. */
        public Builder warehouse(String directory) {
            return config(Setting.WAREHOUSE.key(), directory);
        }

        /** Runs an Akka cluster of this many nodes inside the JVM, over loopback. */
        public Builder nodes(int count) {
            return config(Setting.NODES.key(), count);
        }

        /** Sets any {@code troupe.*} setting, or a {@linkplain dev.troupe.config.SparkSettings key of Spark's}. An unknown key or a bad value fails at once. */
        public Builder config(String key, Object value) {
            settings = settings.with(key, value.toString());
            return this;
        }

        /** The token that {@link #connect} shows to the gateway. */
        public Builder token(String secret) {
            token = secret;
            return this;
        }

        /** Starts an engine in this JVM, which ends when the session is closed. In a submitted job, opens a session on its cluster. */
        public Session open() {
            return new Session(provider().open(settings));
        }

        /** Opens a session on the cluster at {@code troupe://host:port}. */
        public Session connect(String url) {
            return new Session(provider().connect(gateway(url), token, settings));
        }

        /** Connects to the cluster at {@code troupe://host:port}, to submit and watch jobs. */
        public Jobs jobs(String url) {
            return provider().jobs(gateway(url), token, settings);
        }

        private static URI gateway(String url) {
            try {
                URI gateway = new URI(url);
                if (!"troupe".equals(gateway.getScheme()) || gateway.getHost() == null) {
                    throw new URISyntaxException(url, "Not a gateway");
                }
                return gateway;
            } catch (URISyntaxException e) {
                throw new TroupeException(
                        ErrorCode.CONNECTION_FAILED,
                        "A cluster's address has the form troupe://host:port.",
                        Origin.UNKNOWN,
                        e);
            }
        }

        private static BackendProvider provider() {
            return ServiceLoader.load(BackendProvider.class, Troupe.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(
                            () -> new TroupeException(
                                    ErrorCode.CONNECTION_FAILED,
                                    "There is no engine on the class path. Add the dependency dev.troupe:troupe-actor-runtime."));
        }
    }
}
