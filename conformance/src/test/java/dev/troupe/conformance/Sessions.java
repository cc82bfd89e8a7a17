package dev.troupe.conformance;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Node;
import java.nio.file.Path;
import java.util.List;

/** A cluster of three nodes and a remote session, for the tests of a class to run against both. */
final class Sessions implements AutoCloseable {
    final Session cluster;
    final Session remote;
    private final Node node;

    Sessions(Path directory) {
        String credentials = directory.resolve("credentials").toString();
        cluster = Troupe.builder()
                .nodes(3)
                .warehouse(directory.resolve("warehouse").toString())
                .open();
        node = Node.start(Settings.DEFAULTS
                .with("troupe.node.port", "0")
                .with("troupe.gateway.port", "0")
                .with("troupe.credentials.directory", credentials));
        remote = Troupe.builder()
                .config("troupe.credentials.directory", credentials)
                .connect(node.gateway().toString());
    }

    List<Session> both() {
        return List.of(cluster, remote);
    }

    @Override
    public void close() {
        remote.close();
        node.close();
        cluster.close();
    }
}
