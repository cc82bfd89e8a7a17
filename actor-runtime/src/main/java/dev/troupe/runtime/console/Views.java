package dev.troupe.runtime.console;

import dev.troupe.job.JobStatus;
import dev.troupe.profile.Page;
import dev.troupe.profile.ProfileHtml;
import dev.troupe.profile.QueryProfile;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.NodeStatus;
import dev.troupe.runtime.history.QueryHistory;
import dev.troupe.runtime.history.WatchedQuery;
import dev.troupe.text.Amounts;
import dev.troupe.text.Html;
import dev.troupe.text.Secrets;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The console's pages. */
final class Views {
    private static final int LISTED_CHARS = 90;
    private static final int LISTED_ENDED_JOBS = 20;
    private static final int BAR_WIDTH = 120;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("MMM d, HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    private static final Html MENU = Html.of("""
<a href="/">Overview</a><a href="/metrics">Metrics</a>
<form method="post" action="/logout"><button>Log out</button></form>""");

    private Views() {}

    static String overview(Map<String, Optional<NodeStatus>> nodes, QueryHistory history, List<JobStatus> jobs) {
        List<JobStatus> listed = Stream.concat(
                        jobs.stream().filter(job -> !job.state().hasEnded()),
                        jobs.stream().filter(job -> job.state().hasEnded()).limit(LISTED_ENDED_JOBS))
                .toList();
        List<WatchedQuery> running = history.running();
        Html figures = Html.of(
                "<div class=\"figures\">{}{}{}{}{}</div>",
                Page.figure("Workers", nodes.size()),
                Page.figure("Running", running.size()),
                Page.figure(
                        "Finished", history.totals(WatchedQuery.State.FINISHED).count()),
                Page.figure("Failed", history.totals(WatchedQuery.State.FAILED).count()),
                Page.figure(
                        "Cancelled",
                        history.totals(WatchedQuery.State.CANCELLED).count()));
        return Page.of(
                "Overview",
                refresh(running.isEmpty() ? 10 : 2),
                MENU,
                Html.of(
                        "{}{}{}{}{}",
                        figures,
                        list(
                                "Nodes",
                                List.of(
                                        "Node",
                                        "State",
                                        "Memory for queries and cache",
                                        "JVM heap",
                                        "Threads",
                                        "Queries"),
                                List.copyOf(nodes.entrySet()),
                                node -> node(node.getKey(), node.getValue())),
                        list(
                                "Running queries",
                                List.of("Query", "Statement", "Started (UTC)", "Time", "Progress", ""),
                                running,
                                query -> List.of(
                                        link(query),
                                        statement(query),
                                        TIME.format(query.started()),
                                        time(query.elapsed()),
                                        progress(query.progress()),
                                        cancel(query))),
                        list(
                                "Jobs",
                                List.of("Job", "Name", "Node", "Submitted (UTC)", "Time", "State", "Progress", ""),
                                listed,
                                Views::job),
                        list(
                                "Ended queries",
                                List.of("Query", "Statement", "Started (UTC)", "Time", "Rows", "State"),
                                history.ended(),
                                query -> List.of(
                                        link(query),
                                        statement(query),
                                        TIME.format(query.started()),
                                        time(query.elapsed()),
                                        Amounts.count((double) query.rows()),
                                        state(query.state().name())))));
    }

    static String query(WatchedQuery query) {
        WatchedQuery.State state = query.state();
        boolean running = state == WatchedQuery.State.RUNNING;
        Optional<QueryProfile> profile = query.profile();
        return Page.of(
                "Query " + query.id(),
                running ? refresh(1) : Html.EMPTY,
                MENU,
                Html.of(
                        """
<h1>Query {} {} <small class="faint">{} in {}, started {} UTC</small> <small>{}</small> {}</h1>
<pre id="statement">{}</pre>{}{}""",
                        query.id(),
                        state(state.name()),
                        Amounts.rows((double) query.rows()),
                        time(query.elapsed()),
                        TIME.format(query.started()),
                        running
                                ? progress(query.progress())
                                : profile.isEmpty()
                                        ? Html.EMPTY
                                        : Html.of(
                                                "<a download href=\"/queries/{}/profile.html\">Save as HTML</a> · <a href=\"/queries/{}/profile.json\">JSON</a>",
                                                query.id(),
                                                query.id()),
                        running ? cancel(query) : Html.EMPTY,
                        query.text(),
                        query.failure().isEmpty()
                                ? Html.EMPTY
                                : Html.of("<pre class=\"failure\">{}</pre>", query.failure()),
                        profile.map(ProfileHtml::body).orElse(Html.EMPTY)));
    }

    static String problem(String text) {
        return Page.of("Problem", Html.EMPTY, MENU, Html.of("<section>{}</section>", text));
    }

    private static <T> Html list(String title, List<String> headings, List<T> items, Function<T, List<Object>> cells) {
        return Page.section(
                title,
                items.isEmpty() ? Html.of("<span class=\"faint\">None</span>") : Page.table(headings, items, cells));
    }

    private static List<Object> node(String address, Optional<NodeStatus> answer) {
        return answer.map(node -> List.<Object>of(
                        address,
                        state("up"),
                        memory(node.reservedBytes(), node.limitBytes()),
                        memory(node.heapBytes(), node.heapLimitBytes()),
                        node.threads(),
                        node.queries()))
                .orElse(List.of(address, state("silent"), "", "", "", ""));
    }

    private static List<Object> job(JobStatus job) {
        String exit = job.exitCode() == JobStatus.NO_EXIT_CODE ? "" : "exit code " + job.exitCode();
        return List.of(
                job.id(),
                Html.of("<code>{}</code>", Page.cut(Secrets.masked(job.name()), LISTED_CHARS)),
                job.node(),
                TIME.format(job.submitted()),
                job.duration().map(Views::time).orElse(""),
                state(job.state().name()),
                job.progress().tasks() > 0
                        ? progress(job.progress())
                        : Html.of("<span class=\"faint\">{} {}</span>", exit, Secrets.masked(job.note())),
                job.state().hasEnded() ? Html.EMPTY : cancel("/jobs/" + job.id()));
    }

    private static Html memory(long used, long limit) {
        return bar((double) used / Math.max(1, limit), Amounts.bytes(used) + " of " + Amounts.bytes(limit));
    }

    private static Html progress(QueryProgress progress) {
        int percent = progress.percent();
        return bar(percent / 100.0, percent + "%");
    }

    private static Html bar(double share, String label) {
        return Html.of(
                "<svg class=\"bar\" width=\"{}\" height=\"8\"><rect width=\"{}\" height=\"8\" rx=\"4\"/><rect width=\"{}\" height=\"8\" rx=\"4\"/></svg>{}",
                BAR_WIDTH,
                BAR_WIDTH,
                (int) Math.ceil(BAR_WIDTH * share),
                label);
    }

    private static Html link(WatchedQuery query) {
        return Html.of("<a href=\"/queries/{}\">{}</a>", query.id(), query.id());
    }

    private static Html statement(WatchedQuery query) {
        return Html.of("<a href=\"/queries/{}\"><code>{}</code></a>", query.id(), Page.cut(query.text(), LISTED_CHARS));
    }

    private static Html cancel(WatchedQuery query) {
        return cancel("/queries/" + query.id());
    }

    private static Html cancel(String path) {
        return Html.of(
                "<form method=\"post\" action=\"{}/cancel\"><button class=\"failure\">Cancel</button></form>", path);
    }

    private static Html state(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        return Html.of("<span class=\"state {}\">{}</span>", word, word);
    }

    private static String time(Duration time) {
        return Amounts.time((double) time.toNanos());
    }

    private static Html refresh(int seconds) {
        return Html.of("<meta http-equiv=\"refresh\" content=\"{}\">", seconds);
    }
}
