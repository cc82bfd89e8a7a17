package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import akka.actor.ExtendedActorSystem;
import akka.actor.typed.ActorSystem;
import akka.remote.RemoteActorRefProvider;
import akka.remote.transport.ThrottlerTransportAdapter;
import com.typesafe.config.ConfigFactory;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.cluster.ActorSystems;
import dev.troupe.cluster.Credentials;
import dev.troupe.config.Settings;
import dev.troupe.runtime.session.LocalBackend;
import dev.troupe.spi.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes over loopback, in whose transports a filter drops all messages between the last and the other two. */
@Timeout(120)
class PartitionTest {
    private static final long ROWS = 300_000;
    private static final String CUT_OFF = "Every worker of the query was lost|lost contact with most of its cluster";
    private static final Duration SILENCE = Duration.ofMillis(1500);
    private static final Map<String, String> TUNING = Map.of(
            "troupe.internal.tolerated-silence", SILENCE.toMillis() + "ms", "troupe.internal.heartbeat", "200ms");

    private final List<Engine> engines = new ArrayList<>();

    @AfterEach
    void stopNodes() {
        ActorSystems.terminate(engines.stream().map(PartitionTest::system).toList());
        engines.forEach(Engine::close);
    }

    @Test
    void busyNodesStayTogetherAndBothSidesOfASplitCommitOnlyWhatIsRight(@TempDir Path directory) {
        start(Settings.DEFAULTS
                .with("troupe.warehouse", directory.resolve("warehouse").toString())
                .with(
                        "troupe.credentials.directory",
                        directory.resolve("credentials").toString())
                .with("troupe.node.port", "0"));
        Session majority = session(engines.getFirst());
        Session minority = session(engines.getLast());
        majority.sql("CREATE TABLE log (side INT, id BIGINT) DISTRIBUTE BY HASH(id)");

        Result endless = minority.execute("SELECT max(hash(id)) FROM range(1000000000000000)", Map.of());
        await().during(SILENCE.multipliedBy(2))
                .atMost(SILENCE.multipliedBy(3))
                .until(() -> engines.stream().allMatch(engine -> engine.workers() == 3));

        engines.subList(0, 2).forEach(engine -> cut(engine, engines.getLast()));
        Result inside = majority.execute(insert(1), Map.of());
        Result outside = minority.execute(insert(2), Map.of());

        assertThat(succeeds(inside)).isTrue();
        boolean committed = succeeds(outside);
        assertThatThrownBy(endless::next).hasMessageFindingMatch(CUT_OFF);
        engines.getLast().terminated().toCompletableFuture().join();
        assertThat(engines.getFirst().workers()).isEqualTo(2);

        List<String> expected = IntStream.rangeClosed(1, committed ? 2 : 1)
                .mapToObj(side -> side + " " + ROWS + " " + ROWS)
                .toList();
        assertThat(majority.sql(
                                "SELECT concat_ws(' ', side, count(*), count(DISTINCT id)) FROM log GROUP BY side ORDER BY side")
                        .collectAsList())
                .extracting(row -> row.getString(0))
                .isEqualTo(expected);
    }

    private static String insert(int side) {
        return "INSERT INTO log SELECT %d, id FROM range(%d)".formatted(side, ROWS);
    }

    private static boolean succeeds(Result command) {
        try (command) {
            command.schema();
            return true;
        } catch (TroupeException e) {
            assertThat(e).hasMessageFindingMatch(CUT_OFF);
            return false;
        }
    }

    private void start(Settings settings) {
        TUNING.forEach(System::setProperty);
        ConfigFactory.invalidateCaches();
        try {
            engines.add(Engine.join(settings, Credentials.ofNode(settings)));
            Settings joining = settings.with(
                    "troupe.node.seeds",
                    ActorSystems.hostAndPort(system(engines.getFirst()).address()));
            engines.add(Engine.join(joining, Credentials.ofNode(settings)));
            engines.add(Engine.join(joining, Credentials.ofNode(settings)));
        } finally {
            TUNING.keySet().forEach(System::clearProperty);
            ConfigFactory.invalidateCaches();
        }
        await().until(() -> engines.stream().allMatch(engine -> engine.workers() == 3));
    }

    /** Makes {@code one} drop what it would send to {@code other}, and what it gets from there. */
    @SuppressWarnings("deprecation") // The command belongs to Akka's older transport, and the newer one obeys it too.
    private static void cut(Engine one, Engine other) {
        RemoteActorRefProvider provider =
                (RemoteActorRefProvider) ((ExtendedActorSystem) system(one).classicSystem()).provider();
        provider.transport()
                .managementCommand(new ThrottlerTransportAdapter.SetThrottle(
                        system(other).address(),
                        ThrottlerTransportAdapter.bothDirection(),
                        ThrottlerTransportAdapter.blackholeThrottleMode()));
    }

    private static Session session(Engine engine) {
        return new Session(LocalBackend.sharing(engine, Settings.DEFAULTS));
    }

    private static ActorSystem<?> system(Engine engine) {
        return engine.members().getFirst().system();
    }
}
