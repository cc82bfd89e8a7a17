package dev.troupe.runtime.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.cluster.Credentials;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.job.JobSpec;
import dev.troupe.job.JobStatus;
import dev.troupe.job.Jobs;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.Node;
import dev.troupe.runtime.history.QueryHistory;
import dev.troupe.spi.Result;
import dev.troupe.text.Secrets;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The console of a cluster of two nodes. The browser's screenshots are left in {@code target/screenshots}. */
class WebConsoleTest {
    /** Selenium warns about a protocol that the test does not use. A logger keeps its level only while it is held. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String ENDLESS = "SELECT max(hash(id)) FROM range(1000000000000)";
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String JOIN = """
SELECT title, sum(price) AS takings FROM tickets JOIN plays USING (play_id)
WHERE season = 3 GROUP BY title""";

    @TempDir
    static Path directory;

    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static Node first;
    private static Node second;
    private static Session session;
    private static String token;

    @BeforeAll
    static void start() {
        Settings settings = new Settings(Map.of(
                Setting.NODE_PORT.key(),
                "0",
                Setting.GATEWAY_PORT.key(),
                "0",
                Setting.CREDENTIALS.key(),
                directory.resolve("credentials").toString(),
                Setting.WAREHOUSE.key(),
                directory.resolve("warehouse").toString()));
        first = Node.start(settings);
        second = Node.start(settings.with(Setting.NODE_SEEDS.key(), first.address()));
        await().atMost(PATIENCE).until(() -> first.workers() == 2);
        token = new Credentials(settings).token();
        session = Troupe.builder().token(token).connect(first.gateway().toString());
        session.sql("CREATE TABLE tickets AS SELECT id * 7 % 2000 AS play_id, id % 40 AS price FROM range(400000)");
        session.sql(
                "CREATE TABLE plays AS SELECT id AS play_id, concat('Play ', id) AS title, id % 20 AS season FROM range(2000)");
    }

    @AfterAll
    static void stop() {
        session.close();
        second.close();
        first.close();
        HTTP.close();
    }

    @Test
    void aBrowserLogsInFollowsAQueryAndCancelsAnother() throws IOException {
        ChromeDriver browser = browser();
        try {
            browser.get(first.web() + "/");
            screenshot(browser, "login");
            browser.findElement(By.id("token")).sendKeys("guess\n");
            awaitText(browser, "That is not this cluster's token.");
            browser.findElement(By.id("token")).sendKeys(token + "\n");
            awaitText(browser, second.address());
            assertThat(browser.manage().getCookies())
                    .singleElement()
                    .returns(true, Cookie::isHttpOnly)
                    .returns("Strict", Cookie::getSameSite)
                    .doesNotReturn(token, Cookie::getValue);

            assertThat(session.sql(JOIN).collectAsList()).hasSize(100);
            browser.get(first.web() + latest());
            assertThat(browser.findElement(By.id("statement")).getText()).isEqualTo(JOIN);
            awaitText(browser, "Scan tickets", "broadcast, builds", "removed 380K of 400K", "skew", "Stage 1");
            assertThat(browser.findElements(By.className("filter-path"))).hasSize(1);
            assertThat(browser.findElements(By.className("task"))).hasSizeGreaterThan(2);
            screenshot(browser, "query");

            session.sql("SELECT play_id AS `%s` FROM plays WHERE title = '%s' ORDER BY 1".formatted(MARKUP, MARKUP))
                    .collectAsList();
            browser.get(first.web() + latest());
            awaitText(browser, MARKUP);
            assertThat(browser.findElements(By.tagName("img"))).isEmpty();

            try (Result endless = session.execute(ENDLESS, Map.of())) {
                browser.get(first.web() + "/");
                screenshot(browser, "overview");
                click(browser, "Cancel");
                assertThatThrownBy(endless::next).hasMessageContaining("QUERY_CANCELLED");
                awaitText(browser, "cancelled");
            }

            Path saved = Files.writeString(
                    directory.resolve("profile.html"),
                    session.sql(JOIN).profile().toHtml());
            click(browser, "Log out");
            awaitText(browser, "Log in");
            browser.get(saved.toUri().toString());
            awaitText(browser, "Scan tickets", "CPU", "Dynamic filters");
            assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                    .isEqualTo(0L);
            screenshot(browser, "saved");
        } finally {
            browser.quit();
        }
    }

    @Test
    void allButHealthNeedsTheTokenAndTheCookieCancelsOnlyFromItsOwnPages() {
        assertThat(send(request("/health")).statusCode()).isEqualTo(200);
        Stream.of("/", "/metrics", "/queries/1", "/queries/1/profile.json")
                .forEach(path -> assertThat(send(request(path).header("Accept", "text/html"))
                                .statusCode())
                        .isEqualTo(401));
        String cookie = send(request("/login").POST(HttpRequest.BodyPublishers.ofString("token=" + token)))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";", -1)[0];

        try (Result endless = session.execute(ENDLESS, Map.of())) {
            String cancel = latest() + "/cancel";
            HttpRequest.Builder post =
                    request(cancel).header("Cookie", cookie).POST(HttpRequest.BodyPublishers.noBody());
            assertThat(send(request(cancel).header("Cookie", cookie)).statusCode())
                    .isEqualTo(405);
            assertThat(send(post).statusCode()).isEqualTo(401);
            assertThat(send(post.copy().header("Origin", second.web().toString()))
                            .statusCode())
                    .isEqualTo(403);
            assertThat(get(latest())).contains("state running");

            assertThat(send(post.header("Origin", first.web().toString())).statusCode())
                    .isEqualTo(303);
            assertThatThrownBy(endless::next).hasMessageContaining("QUERY_CANCELLED");
        }
        send(request("/logout")
                .header("Cookie", cookie)
                .header("Origin", first.web().toString())
                .POST(HttpRequest.BodyPublishers.noBody()));
        assertThat(send(request("/").header("Cookie", cookie)).statusCode()).isEqualTo(401);
    }

    @Test
    void secretsShowNeitherInTextNorInPlansNorInFailures() {
        assertThatThrownBy(() -> session.sql("""
SELECT CAST(concat('hunter2', id) AS INT) FROM (SELECT id, CAST(id AS STRING) AS password FROM range(9)) WHERE password <> 'hunter2'
""").collectAsList()).hasMessageContaining("hunter2");

        assertThat(get(latest()))
                .contains("CAST_INVALID_INPUT", "state failed", Secrets.MASK)
                .doesNotContain("hunter2");
        assertThat(get("/") + get(latest() + "/profile.json") + get(latest() + "/profile.html"))
                .doesNotContain("hunter2", token);
    }

    @Test
    void theHistoryIsBoundedAndTheMetricsCountEverything() {
        try (Session other =
                Troupe.builder().token(token).connect(second.gateway().toString())) {
            for (int i = 0; i < QueryHistory.KEPT + 5; i++) {
                other.sql("RESET");
            }
        }
        Function<String, HttpResponse<String>> page = path ->
                send(HttpRequest.newBuilder(second.web().resolve(path)).header("Authorization", "Bearer " + token));
        assertThat(page.apply("/queries/5").statusCode()).isEqualTo(404);
        assertThat(page.apply("/queries/6").body()).contains("RESET");
        assertThat(page.apply("/metrics").body().lines())
                .contains(
                        "troupe_workers 2", "troupe_queries_running 0", "troupe_queries_total{state=\"finished\"} 205")
                .anyMatch(line -> line.startsWith("troupe_node_memory_limit_bytes{node=\"" + first.address()))
                .allMatch(line -> line.matches("# (HELP|TYPE) .+|\\w+(\\{\\w+=\"[^\"]+\"})? [\\d.E-]+"));
    }

    @Test
    void progressCountsTheRowsOfAllNodes() {
        try (Result endless = session.execute(ENDLESS, Map.of())) {
            await().atMost(PATIENCE).until(() -> endless.progress().rowsRead() > 0);
            assertThat(endless.progress().rowsToRead()).isEqualTo(1_000_000_000_000L);
            assertThat(get(latest())).contains("Scan", "Cancel");
        }
    }

    @Test
    void aJobsProgressReachesAnotherNodesClientAndThePageWhichCancelsIt() throws IOException {
        try (Jobs jobs = Troupe.builder().token(token).jobs(first.gateway().toString());
                Jobs elsewhere =
                        Troupe.builder().token(token).jobs(second.gateway().toString())) {
            String id = jobs.submit(JobSpec.sql(Files.writeString(directory.resolve("a&b.sql"), ENDLESS)))
                    .id();
            AtomicReference<QueryProgress> told = new AtomicReference<>(QueryProgress.NONE);
            CompletableFuture<JobStatus> end = CompletableFuture.supplyAsync(
                    () -> elsewhere.follow(
                            id,
                            OutputStream.nullOutputStream(),
                            OutputStream.nullOutputStream(),
                            job -> told.set(job.progress())),
                    Thread::startVirtualThread);
            await().atMost(PATIENCE).until(() -> told.get().rowsRead() > 0);
            assertThat(told.get().rowsToRead()).isEqualTo(1_000_000_000_000L);
            assertThat(get("/")).contains("a&amp;b.sql", "</svg>0%", "/jobs/" + id + "/cancel");

            send(request("/jobs/" + id + "/cancel")
                    .header("Authorization", "Bearer " + token)
                    .POST(HttpRequest.BodyPublishers.noBody()));
            assertThat(end.join())
                    .extracting(JobStatus::state, JobStatus::progress)
                    .containsExactly(JobStatus.State.CANCELLED, QueryProgress.NONE);
            await().atMost(PATIENCE).until(() -> get("/metrics").contains("troupe_queries_running 0"));
        }
    }

    /** The path of the query that heads the overview. */
    private static String latest() {
        return Pattern.compile("/queries/\\d+")
                .matcher(get("/"))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    private static String get(String path) {
        HttpResponse<String> response = send(request(path).header("Authorization", "Bearer " + token));
        assertThat(response.statusCode()).isEqualTo(200);
        return response.body();
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(first.web() + path));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Both programs are named, so that Selenium downloads neither. */
    private static ChromeDriver browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1280,1380",
                        "--user-data-dir=" + directory.resolve("browser"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        SELENIUM.setLevel(Level.SEVERE);
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .withTimeout(PATIENCE)
                        .build(),
                options);
    }

    private static File program(String name) {
        Optional<File> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
        assumeTrue(
                found.isPresent(), "The console is not tested in a browser, because " + name + " is not on the PATH");
        return found.orElseThrow();
    }

    /** Pages reload themselves, which may take an element away at any moment. */
    private static void awaitText(ChromeDriver browser, String... texts) {
        await().atMost(PATIENCE)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(
                        () -> assertThat(browser.findElement(By.tagName("main")).getText())
                                .contains(texts));
    }

    private static void click(ChromeDriver browser, String label) {
        await().atMost(PATIENCE)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> browser.findElement(By.xpath("//button[text()='" + label + "']"))
                        .click());
    }

    private static void screenshot(ChromeDriver browser, String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));
    }
}
