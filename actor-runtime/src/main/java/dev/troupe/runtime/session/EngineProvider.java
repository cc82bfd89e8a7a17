package dev.troupe.runtime.session;

import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.gateway.GatewayClient;
import dev.troupe.spi.Backend;
import dev.troupe.spi.BackendProvider;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Opens sessions for the API, which finds this class as a service. */
public final class EngineProvider implements BackendProvider {
    @Override
    public Backend open(Settings settings) {
        Settings layered = TroupeConfig.settings(settings);
        return LocalBackend.owning(Engine.start(layered), layered);
    }

    @Override
    public Backend connect(URI gateway, @Nullable String token, Settings settings) {
        return GatewayClient.connect(gateway, token, TroupeConfig.settings(settings));
    }
}
