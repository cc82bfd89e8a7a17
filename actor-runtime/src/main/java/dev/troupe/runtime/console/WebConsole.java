package dev.troupe.runtime.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProfile;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.gateway.HttpRoutes;
import dev.troupe.runtime.history.QueryHistory;
import dev.troupe.runtime.history.WatchedQuery;
import dev.troupe.runtime.job.JobHistory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers the requests that the gateway has admitted. */
public final class WebConsole implements HttpHandler {
    private static final Pattern QUERY =
            Pattern.compile("/queries/(\\d{1,18})(/cancel|/profile\\.json|/profile\\.html)?");

    private static final Pattern CANCEL_JOB = Pattern.compile("/jobs/([\\w-]+)/cancel");

    private final Engine engine;
    private final JobHistory jobs;
    private final QueryHistory history;

    /** Has {@code engine} keep a history from now on. */
    public WebConsole(Engine engine, JobHistory jobs) {
        this.jobs = jobs;
        this.engine = engine;
        history = engine.keepHistory();
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String method = path.endsWith("/cancel") ? "POST" : "GET";
        Matcher query = QUERY.matcher(path);
        Matcher job = CANCEL_JOB.matcher(path);
        if (!exchange.getRequestMethod().replace("HEAD", "GET").equals(method)) {
            exchange.getResponseHeaders().set("Allow", method);
            HttpRoutes.send(exchange, 405, "This address takes " + method + ".");
        } else if (path.equals("/")) {
            // Asking for progress has it renewed, while the nodes are being asked.
            history.running().forEach(WatchedQuery::progress);
            HttpRoutes.sendPage(exchange, 200, Views.overview(engine.nodes(), history, jobs.list()));
        } else if (path.equals("/metrics")) {
            HttpRoutes.send(
                    exchange,
                    200,
                    Metrics.CONTENT_TYPE,
                    Metrics.of(engine.nodes(), history, jobs.list()).getBytes(StandardCharsets.UTF_8));
        } else if (job.matches()) {
            cancelJob(exchange, job.group(1));
        } else if (query.matches()) {
            Optional<WatchedQuery> found = history.find(Long.parseLong(query.group(1)));
            if (found.isPresent()) {
                answer(exchange, found.get(), Objects.requireNonNullElse(query.group(2), ""));
            } else {
                missing(
                        exchange,
                        "This node knows no such query. It keeps the last " + QueryHistory.KEPT + " that it drove.");
            }
        } else {
            missing(exchange, "There is no such page.");
        }
    }

    private void cancelJob(HttpExchange exchange, String id) throws IOException {
        try {
            jobs.cancel(id);
            HttpRoutes.redirect(exchange, "/");
        } catch (TroupeException e) {
            HttpRoutes.sendPage(exchange, 409, Views.problem(e.problem()));
        }
    }

    private static void answer(HttpExchange exchange, WatchedQuery query, String part) throws IOException {
        if (part.isEmpty()) {
            HttpRoutes.sendPage(exchange, 200, Views.query(query));
        } else if (part.equals("/cancel")) {
            query.cancel();
            HttpRoutes.redirect(exchange, "/queries/" + query.id());
        } else {
            download(exchange, query.profile(), part);
        }
    }

    private static void download(HttpExchange exchange, Optional<QueryProfile> profile, String file)
            throws IOException {
        if (profile.isEmpty()) {
            missing(exchange, "This statement has no plan.");
        } else if (file.endsWith(".json")) {
            HttpRoutes.send(
                    exchange, 200, "application/json", profile.get().toJson().getBytes(StandardCharsets.UTF_8));
        } else {
            HttpRoutes.sendPage(exchange, 200, profile.get().toHtml());
        }
    }

    private static void missing(HttpExchange exchange, String problem) throws IOException {
        HttpRoutes.sendPage(exchange, 404, Views.problem(problem));
    }
}
