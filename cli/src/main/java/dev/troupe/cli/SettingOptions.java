package dev.troupe.cli;

import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.job.JobSpec;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings with which a command opens a session or reaches a cluster. */
final class SettingOptions {
    static final String FOOTER =
            "%nA cluster's token comes from $TROUPE_TOKEN and its certificate from $TROUPE_CERTIFICATE, or else from --credentials.";

    @Option(
            names = "--credentials",
            paramLabel = "DIR",
            description = "A folder with the cluster's token and certificate.pem. Default: ~/.troupe.")
    private @Nullable String credentials;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A troupe.* setting.")
    private Map<String, String> settings = Map.of();

    Troupe.Builder builder() {
        Troupe.Builder builder = Troupe.builder();
        settings.forEach(builder::config);
        Optional.ofNullable(credentials).ifPresent(folder -> builder.config(Setting.CREDENTIALS.key(), folder));
        return builder;
    }

    /** The job, with those of the settings that are not about the connection. */
    JobSpec configure(JobSpec job) {
        JobSpec configured = job;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            if (!Set.of(Setting.CREDENTIALS.key(), Setting.GATEWAY_CERTIFICATE.key())
                    .contains(setting.getKey())) {
                configured = configured.config(setting.getKey(), setting.getValue());
            }
        }
        return configured;
    }
}
