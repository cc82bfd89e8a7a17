package dev.troupe.runtime.session;

import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Settings;
import dev.troupe.job.Jobs;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.gateway.GatewayClient;
import dev.troupe.runtime.gateway.JobClient;
import dev.troupe.spi.Backend;
import dev.troupe.spi.BackendProvider;
import java.net.URI;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens sessions for the API, which finds this class as a service. */
public final class EngineProvider implements BackendProvider {
    private static volatile @Nullable Function<Settings, Backend> diversion;

    /** From now on, a session that this JVM would open on an engine of its own comes from {@code cluster}. It is for a job's process. */
    public static void divert(Function<Settings, Backend> cluster) {
        diversion = cluster;
    }

    @Override
    public Backend open(Settings settings) {
        Function<Settings, Backend> cluster = diversion;
        if (cluster != null) {
            return cluster.apply(settings);
        }
        Settings layered = TroupeConfig.settings(settings);
        return LocalBackend.owning(Engine.start(layered), layered);
    }

    @Override
    public Backend connect(URI gateway, @Nullable String token, Settings settings) {
        return GatewayClient.connect(gateway, token, TroupeConfig.settings(settings));
    }

    @Override
    public Jobs jobs(URI gateway, @Nullable String token, Settings settings) {
        return JobClient.connect(gateway, token, TroupeConfig.settings(settings));
    }
}
