package dev.troupe.runtime.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.troupe.Row;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Node;
import dev.troupe.runtime.Plans;
import dev.troupe.spi.Result;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.Period;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class GatewayTest {
    private static final String ENDLESS = "SELECT id FROM range(1000000000000000)";

    private static Path credentials;
    private static Settings settings;
    private static Node node;

    private final GatewayClient client = GatewayClient.connect(node.gateway(), null, settings);

    @BeforeAll
    static void startNode(@TempDir Path directory) {
        credentials = directory.resolve("credentials");
        settings = Settings.DEFAULTS
                .with("troupe.node.port", "0")
                .with("troupe.gateway.port", "0")
                .with("troupe.credentials.directory", credentials.toString());
        node = Node.start(settings);
    }

    @AfterAll
    static void stopNode() {
        node.close();
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    void aLongResultArrivesInOrder() {
        assertThat(Plans.drain(execute("SELECT id FROM range(200000) ORDER BY id")))
                .isEqualTo(LongStream.range(0, 200_000).toArray());
    }

    @Test
    void plansAndValuesTravelBothWays() {
        Map<DataType, Object> values = new LinkedHashMap<>();
        values.put(Primitive.STRING, "naïve 😀");
        values.put(Primitive.BINARY, new byte[] {0, -1});
        values.put(Primitive.INT, null);
        values.put(Primitive.TIMESTAMP, Instant.ofEpochSecond(-1, 1000));
        values.put(new DecimalType(38, 2), new BigDecimal("-123456789012345678901234567.80"));
        values.put(IntervalType.YEAR_TO_MONTH, Period.of(1, 2, 0));
        StructType schema = new StructType(values.keySet().stream()
                .map(type -> new StructField(type.sql(), type))
                .toList());
        Relation local = client.pin(new Relation.Local(
                schema, List.of(new Row(schema, values.values().toArray()))));

        assertThat(client.schema(local).types()).isEqualTo(schema.types());
        try (Result result = client.execute(new Statement.Query(local))) {
            Row row = result.next();
            assertThat(IntStream.range(0, row.size()).mapToObj(row::get)).containsExactlyElementsOf(values.values());
            assertThat(result.next()).isNull();
        }
        Statement withParameter = client.parse("SELECT :n", Map.of("n", new Expr.Literal(5L, Primitive.BIGINT)));
        assertThat(Plans.drain(client.execute(withParameter))).containsExactly(5);
    }

    @Test
    void mistakesKeepTheirPlaceAndTheSessionGoesOn() {
        assertThatThrownBy(() -> execute("SELECT (")).hasMessageContaining("PARSE_SYNTAX_ERROR");
        assertThatThrownBy(execute("SELECT nope FROM range(1)")::schema)
                .hasMessageContainingAll("UNRESOLVED_COLUMN", "line 1, column 8");
        assertThatThrownBy(execute("SELECT 1 / id FROM range(1)")::next).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(Plans.drain(execute("SELECT id FROM range(1)"))).containsExactly(0);
    }

    @Test
    void eachConnectionHasItsOwnViewsAndSettings() {
        assertThat(execute("CREATE TEMPORARY VIEW mine AS SELECT 1").next()).isNull();
        try (GatewayClient other =
                GatewayClient.connect(node.gateway(), null, settings.with("troupe.batch.rows", "7"))) {
            assertThat(other.settings().get(Setting.BATCH_ROWS)).isEqualTo(7);
            assertThat(client.settings().get(Setting.BATCH_ROWS)).isEqualTo(Setting.BATCH_ROWS.defaultValue());
            assertThatThrownBy(other.execute(other.parse("SELECT * FROM mine", Map.of()))::next)
                    .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
        }
    }

    @Test
    void anUnreadResultBlocksNeitherOtherCallsNorItsCancellation() {
        Result unread = execute(ENDLESS);
        Result silent = execute(ENDLESS + " WHERE id % 7 > 7");
        assertThat(unread.next()).isNotNull();
        assertThat(silent.schema().names()).containsExactly("id");
        assertThat(client.workers()).isOne();

        unread.cancel();
        silent.cancel();

        assertThatThrownBy(unread::next).hasMessageContaining("QUERY_CANCELLED");
        assertThatThrownBy(silent::next).hasMessageContaining("QUERY_CANCELLED");
    }

    @Test
    void aConnectionThatDropsEndsItsStatements() throws IOException {
        try (Wire wire = dial()) {
            Handshake.request(wire, new TokenFile(settings).read(), "the node");
            wire.send(1, new Request.Open(Settings.DEFAULTS));
            wire.send(2, new Request.Execute(1, client.parse(ENDLESS, Map.of())));
            await().until(GatewayTest::aResultIsBeingServed);
        }

        await().until(() -> !aResultIsBeingServed());
    }

    @Test
    void aClosedSessionSaysSo() {
        client.close();

        assertThatThrownBy(client::settings).hasMessageContaining("SESSION_CLOSED");
    }

    @Test
    void aWrongOrMissingTokenIsRefused(@TempDir Path empty) {
        for (String token : List.of("", "guess", new TokenFile(settings).read() + "0", "x".repeat(300))) {
            assertThatThrownBy(() -> GatewayClient.connect(node.gateway(), token, settings))
                    .hasMessageContainingAll("AUTHENTICATION_FAILED", "refused the token")
                    .hasMessageNotContaining(new TokenFile(settings).read());
        }
        assertThatThrownBy(() -> GatewayClient.connect(
                        node.gateway(), null, settings.with("troupe.credentials.directory", empty.toString())))
                .hasMessageContainingAll("AUTHENTICATION_FAILED", "No token");
    }

    @Test
    void requestsWithoutAHandshakeAndOversizedFramesEndTheConnection() throws IOException {
        try (Wire wire = dial()) {
            wire.send(1, new Request.Open(Settings.DEFAULTS));
            assertThatThrownBy(wire::receive).isInstanceOf(IOException.class);
        }
        try (Wire wire = dial()) {
            Handshake.request(wire, new TokenFile(settings).read(), "the node");
            wire.out.writeLong(1);
            wire.out.writeInt(Wire.MAX_FRAME_BYTES + 1);
            wire.out.flush();
            assertThatThrownBy(wire::receive).isInstanceOf(IOException.class);
        }
        assertThat(client.workers()).isOne();
    }

    @Test
    void theTokenIsItsOwnersAloneAndStaysTheSame(@TempDir Path open) throws IOException {
        String token = new TokenFile(settings).read();

        assertThat(new TokenFile(settings).readOrCreate()).isEqualTo(token).hasSize(64);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(credentials)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(credentials.resolve("token"))))
                .isEqualTo("rw-------");

        Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThatThrownBy(new TokenFile(settings.with("troupe.credentials.directory", open.toString()))::readOrCreate)
                .hasMessageContaining("chmod 700");
    }

    @Test
    void badAddressesAreExplained() {
        URI dead;
        try (Gateway closed = Gateway.bind(settings)) {
            dead = closed.address();
        }

        assertThatThrownBy(() -> GatewayClient.connect(dead, null, settings))
                .hasMessageContainingAll("CONNECTION_FAILED", dead.getAuthority());
        assertThatThrownBy(() ->
                        GatewayClient.connect(URI.create(dead.toString().replace("troupe", "http")), null, settings))
                .hasMessageContaining("troupe://host:port");
        assertThatThrownBy(() -> Gateway.bind(settings.with(
                        "troupe.gateway.port", Integer.toString(node.gateway().getPort()))))
                .hasMessageContaining("troupe.gateway.port");
        assertThatThrownBy(() -> Node.start(settings.with("troupe.node.host", "0.0.0.0")))
                .hasMessageContaining("not a loopback address");
    }

    private Result execute(String sql) {
        return client.execute(client.parse(sql, Map.of()));
    }

    private static Wire dial() throws IOException {
        return new Wire(new Socket(node.gateway().getHost(), node.gateway().getPort()));
    }

    private static boolean aResultIsBeingServed() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(ServedResult.class.getName()));
    }
}
