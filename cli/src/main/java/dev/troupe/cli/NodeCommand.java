package dev.troupe.cli;

import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Node;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "node",
        description = "Run a node of a cluster until it is interrupted. With no seed, it starts a new cluster.",
        sortOptions = false)
final class NodeCommand extends Subcommand {
    private static final long WATCH_MILLIS = 100;

    @Option(names = "--seed", split = ",", paramLabel = "HOST:PORT", description = "A node of the cluster to join.")
    private List<String> seeds = List.of();

    @Option(names = "--host", description = "The address by which others reach this node. Default: 127.0.0.1.")
    private @Nullable String host;

    @Option(
            names = "--bind",
            paramLabel = "HOST",
            description = "The address to listen at, if it is not that of --host.")
    private @Nullable String bind;

    @Option(
            names = "--credentials",
            paramLabel = "DIR",
            description =
                    "The cluster's token, key and certificate. Default: ~/.troupe, where the first node creates them.")
    private @Nullable String credentials;

    @Option(
            names = "--port",
            description = "The port for other nodes. Default: 7337, or with --seed and no --host any free one.")
    private @Nullable Integer port;

    @Option(
            names = "--gateway-port",
            paramLabel = "PORT",
            description = "The port for clients. Default: 7070, or with --seed and no --host any free one.")
    private @Nullable Integer gatewayPort;

    @Option(
            names = "--warehouse",
            paramLabel = "DIR",
            description = "Where the catalog is kept: the same for all nodes.")
    private @Nullable String warehouse;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A troupe.* setting.")
    private Map<String, String> settings = Map.of();

    private int reportedWorkers;

    @Override
    public Integer call() {
        PrintWriter out = out();
        Settings chosen = TroupeConfig.settings(settings());
        Node node = Node.start(chosen);
        Runtime.getRuntime().addShutdownHook(new Thread(node::close));
        if (chosen.get(Setting.WAREHOUSE).isEmpty()) {
            out.println("Without --warehouse, tables are this node's alone, and last until it stops.");
        }
        out.printf("The console is at %s%n", node.web());
        out.printf("Clients connect to %s, and further nodes join with --seed %s%n", node.gateway(), node.address())
                .flush();
        try (ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor()) {
            var _ = watcher.scheduleWithFixedDelay(
                    () -> report(node.workers(), out), 0, WATCH_MILLIS, TimeUnit.MILLISECONDS);
            node.awaitTermination();
        }
        return 0;
    }

    private Settings settings() {
        Map<String, String> chosen = new HashMap<>();
        if (!seeds.isEmpty()) {
            chosen.put(Setting.NODE_SEEDS.key(), String.join(",", seeds));
        }
        // Without an address of its own, it shares the machine and so cannot have the usual ports.
        if (!seeds.isEmpty() && host == null) {
            chosen.put(Setting.NODE_PORT.key(), "0");
            chosen.put(Setting.GATEWAY_PORT.key(), "0");
        }
        chosen.putAll(settings);
        Optional.ofNullable(host).ifPresent(value -> chosen.put(Setting.NODE_HOST.key(), value));
        Optional.ofNullable(bind).ifPresent(value -> chosen.put(Setting.NODE_BIND.key(), value));
        Optional.ofNullable(credentials).ifPresent(value -> chosen.put(Setting.CREDENTIALS.key(), value));
        Optional.ofNullable(port).ifPresent(value -> chosen.put(Setting.NODE_PORT.key(), value.toString()));
        Optional.ofNullable(gatewayPort).ifPresent(value -> chosen.put(Setting.GATEWAY_PORT.key(), value.toString()));
        Optional.ofNullable(warehouse).ifPresent(value -> chosen.put(Setting.WAREHOUSE.key(), value));
        return new Settings(chosen);
    }

    private void report(int workers, PrintWriter out) {
        if (workers != reportedWorkers) {
            reportedWorkers = workers;
            out.printf("Workers up: %d%n", workers).flush();
        }
    }
}
