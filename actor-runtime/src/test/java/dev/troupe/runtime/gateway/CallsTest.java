package dev.troupe.runtime.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.config.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CallsTest {
    @Test
    void aSlowNodeIsWaitedForAndASilentOneIsGivenUp() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Wire client =
                        new Wire(Connection.plain(new Socket(listener.getInetAddress(), listener.getLocalPort())));
                Wire node = new Wire(Connection.plain(listener.accept()))) {
            // The codec's first use takes longer than this test lets a node be silent.
            Wire.CODEC.encode(new Request.CountWorkers());
            try (Calls calls = new Calls(client, "the node", Duration.ofMillis(80))) {
                CompletableFuture<Wire.Frame> slow = calls.send(new Request.GetSettings());
                node.receive();
                for (int check = 0; check < 8; check++) {
                    node.send(node.receive().call(), 1);
                }
                assertThat(slow).isNotDone();
                assertThatThrownBy(() -> Calls.await(slow, Settings.class)).hasMessageContaining("CONNECTION_FAILED");
            }
        }
    }
}
