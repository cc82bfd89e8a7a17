package dev.troupe.cli;

import dev.troupe.config.Setting;
import dev.troupe.job.Jobs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command about the jobs of a cluster. */
@Command(footer = SettingOptions.FOOTER, sortOptions = false)
abstract class ClusterCommand extends Subcommand {
    @Option(
            names = "--connect",
            paramLabel = "URL",
            description = "A gateway of the cluster. Default: ${DEFAULT-VALUE}.")
    private String url = "troupe://127.0.0.1:" + Setting.GATEWAY_PORT.defaultValue();

    @Mixin
    SettingOptions settings = new SettingOptions();

    final Jobs connect() {
        return settings.builder().jobs(url);
    }
}
