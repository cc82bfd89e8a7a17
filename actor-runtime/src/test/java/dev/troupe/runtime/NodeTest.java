package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.ConfigFactory;
import dev.troupe.TroupeException;
import dev.troupe.cluster.ActorSystems;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.runtime.gateway.GatewayClient;
import dev.troupe.spi.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Timeout(90)
@Isolated
class NodeTest {
    private static final int ROWS = 1_200_000;

    private final Deque<Node> nodes = new ArrayDeque<>();

    @TempDir
    Path credentials;

    @BeforeAll
    static void noticeSilenceSooner() {
        System.setProperty("troupe.internal.tolerated-silence", "2s");
        ConfigFactory.invalidateCaches();
    }

    @AfterAll
    static void restoreDefaults() {
        System.clearProperty("troupe.internal.tolerated-silence");
        ConfigFactory.invalidateCaches();
    }

    @AfterEach
    void closeNodes() {
        nodes.reversed().forEach(Node::close);
    }

    @Test
    void queriesFollowNodesThatJoinLeaveAndDie() {
        Node first = start("");
        assertThat(copiesOfABroadcast(first)).isOne();
        Node leaver = start(first.address());
        Node victim = start(first.address());
        try (GatewayClient client = GatewayClient.connect(first.gateway(), null, settings())) {
            await().until(() -> client.workers() == 3 && victim.workers() == 3);
        }
        assertThat(copiesOfABroadcast(first)).isEqualTo(3);

        Result interrupted = streaming(first);
        leaver.close();
        leaver.awaitTermination();
        assertThat(distinctRows(interrupted)).isEqualTo(ROWS - 1);
        assertThat(copiesOfABroadcast(first)).isEqualTo(2);

        start(first.address());
        await().until(() -> first.workers() == 3 && victim.workers() == 3);
        Result orphaned = streaming(victim);
        Result bereaved = streaming(first);
        ActorSystems.terminate(List.of(victim.engine().members().getFirst().system()));
        assertThatThrownBy(() -> Plans.drain(orphaned)).isInstanceOf(TroupeException.class);
        assertThat(distinctRows(bereaved)).isEqualTo(ROWS - 1);
        assertThatThrownBy(victim::awaitTermination).hasMessageContaining("lost contact");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> nodes.stream()
                        .allMatch(node -> node.engine()
                                        .members()
                                        .getFirst()
                                        .resources()
                                        .budget()
                                        .reserved()
                                == 0));
        assertThat(copiesOfABroadcast(first)).isEqualTo(2);
    }

    private Settings settings() {
        return Settings.DEFAULTS
                .with("troupe.node.port", "0")
                .with("troupe.gateway.port", "0")
                .with("troupe.threads", "1")
                .with("troupe.credentials.directory", credentials.toString());
    }

    private Node start(String seeds) {
        nodes.add(Node.start(settings().with("troupe.node.seeds", seeds)));
        return nodes.getLast();
    }

    private static int copiesOfABroadcast(Node node) {
        Plans plans = new Plans();
        int one = plans.stage(plans.numbers(1, 1), true, new Routing.All());
        StagedPlan plan = plans.result(plans.read(one), false);
        return Plans.drain(node.engine().run(_ -> plan, Settings.DEFAULTS)).length;
    }

    /** Counts the rows that are left, none of which may come twice. */
    private static int distinctRows(Result result) {
        long[] rows = Plans.drain(result);
        BitSet seen = new BitSet();
        LongStream.of(rows).forEach(row -> seen.set(Math.toIntExact(row)));
        assertThat(seen.cardinality()).isEqualTo(rows.length);
        return rows.length;
    }

    /** A query whose tasks have started on every node, and of which one row has been read. */
    private static Result streaming(Node node) {
        Plans plans = new Plans();
        StagedPlan plan = plans.result(plans.numbers(ROWS, 10_000), false);
        Result result = node.engine().run(_ -> plan, Settings.DEFAULTS);
        assertThat(result.next()).isNotNull();
        return result;
    }
}
