package dev.troupe.cli;

import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.job.JobSpec;
import dev.troupe.job.Jobs;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command reaches a cluster's gateway. */
final class ClusterOptions {
    static final String FOOTER =
            "%nA cluster's token comes from $TROUPE_TOKEN and its certificate from $TROUPE_CERTIFICATE, or else from --credentials.";
    static final String CREDENTIALS = "A folder with the cluster's token and certificate.pem. Default: ~/.troupe.";

    @Option(
            names = "--connect",
            paramLabel = "URL",
            description = "A gateway of the cluster. Default: ${DEFAULT-VALUE}.")
    private String url = "troupe://127.0.0.1:" + Setting.GATEWAY_PORT.defaultValue();

    @Option(names = "--credentials", paramLabel = "DIR", description = CREDENTIALS)
    private @Nullable String credentials;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A troupe.* setting.")
    private Map<String, String> settings = Map.of();

    Jobs connect() {
        Troupe.Builder builder = Troupe.builder();
        settings.forEach(builder::config);
        Optional.ofNullable(credentials).ifPresent(folder -> builder.config(Setting.CREDENTIALS.key(), folder));
        return builder.jobs(url);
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
