package dev.troupe.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types into JLine's own terminal, on a remote session. */
class ShellTest {
    private static final String CTRL_C = "\003";
    private static final String CTRL_D = "\004";
    private static final String UP = "\033OA";
    private static final String LEFT = "\002";

    /** What the editor sends when it starts to read. */
    private static final String READY = "\033[?2004h";

    @TempDir
    static Path directory;

    private static Node node;
    private static Session session;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private LineDisciplineTerminal terminal;
    private CompletableFuture<Void> shell;

    @BeforeAll
    static void startNode() {
        String credentials = directory.resolve("credentials").toString();
        node = Node.start(new Settings(Map.of(
                Setting.NODE_PORT.key(),
                "0",
                Setting.GATEWAY_PORT.key(),
                "0",
                Setting.CREDENTIALS.key(),
                credentials)));
        session = Troupe.builder()
                .config(Setting.CREDENTIALS.key(), credentials)
                .connect(node.gateway().toString());
        session.sql("CREATE TEMPORARY VIEW performances AS SELECT 7 AS attendance, 8 AS `box office`");
    }

    @AfterAll
    static void stopNode() {
        session.close();
        node.close();
    }

    @AfterEach
    void leave() throws IOException {
        type(CTRL_D);
        shell.orTimeout(30, TimeUnit.SECONDS).join();
        terminal.close();
    }

    @Test
    void aStatementTakesSeveralLinesAndIsRememberedWholeUnlessItHasASecret() throws IOException {
        Path history = open("remembered");
        assertThat(enter("SELECT 'a;\\\\!' AS text,\r6 * 7 AS answer;\r")).contains("|a;\\!|    42|", "1 row in ");
        enter("SELECT 1 WHERE 'x' = 'password=hunter2';\r");
        leave();

        assertThat(Files.readString(history)).doesNotContain("hunter2");
        assertThat(Files.getPosixFilePermissions(history)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        open("remembered");
        assertThat(enter(UP + "\r")).contains("|a;\\!|    42|");
    }

    @Test
    void completesTablesColumnsAndKeywords() throws IOException {
        open("completed");
        assertThat(enter("sele\tatten\t+ 100 AS n FROM perf\t;\r")).contains("|107|");
        assertThat(enter("SELECT p.bo * 100 AS n FROM performances p;"
                        + LEFT.repeat(" * 100 AS n FROM performances p;".length()) + "\t\r"))
                .contains("|800|");
    }

    @Test
    void showsProgressAndCtrlCCancelsOnlyTheStatement() throws IOException {
        open("cancelled");
        screen.reset();
        type("SELECT max(hash(id)) FROM range(1000000000000); SELECT 40 + 2 AS n;\r");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(screen()).containsPattern("\\[-+]  0%.* [1-9][\\d.]*[KMB] of 1.0T rows"));

        assertThat(enter(CTRL_C)).contains("QUERY_CANCELLED").doesNotContain("| 42|");
        enter("SELECT half typed" + CTRL_C);
        assertThat(enter("SELECT attendance FROM performances;\r")).contains("|         7|");
    }

    @Test
    void anErrorPointsAtItsPlace() throws IOException {
        open("failed");
        assertThat(enter("SELECT 1,\ratendance FROM performances;\r"))
                .containsSubsequence(
                        "Did you mean `attendance`", "line 2, column 1", "  atendance FROM", "  ^^^^^^^^^");
    }

    private Path open(String name) throws IOException {
        Path history = directory.resolve(name);
        screen.reset();
        terminal = new LineDisciplineTerminal(name, "xterm", screen, StandardCharsets.UTF_8);
        terminal.setSize(Size.of(120, 40));
        shell = CompletableFuture.runAsync(
                () -> Shell.run(session, Format.TABLE, terminal, history), work -> new Thread(work).start());
        awaitPrompt();
        return history;
    }

    /** What is shown from these keys up to the next prompt. */
    private String enter(String keys) throws IOException {
        screen.reset();
        type(keys);
        awaitPrompt();
        return screen();
    }

    private void type(String keys) throws IOException {
        terminal.processInputBytes(keys.getBytes(StandardCharsets.UTF_8));
    }

    private void awaitPrompt() {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(screen()).containsSubsequence(READY, "troupe>"));
    }

    private String screen() {
        return screen.toString(StandardCharsets.UTF_8);
    }
}
