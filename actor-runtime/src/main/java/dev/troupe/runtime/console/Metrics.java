package dev.troupe.runtime.console;

import dev.troupe.job.JobStatus;
import dev.troupe.runtime.NodeStatus;
import dev.troupe.runtime.history.QueryHistory;
import dev.troupe.runtime.history.WatchedQuery;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A node's figures in Prometheus's text format. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final StringBuilder text = new StringBuilder();
    private final Map<String, Optional<NodeStatus>> nodes;
    private final QueryHistory history;

    private Metrics(Map<String, Optional<NodeStatus>> nodes, QueryHistory history) {
        this.nodes = nodes;
        this.history = history;
    }

    static String of(Map<String, Optional<NodeStatus>> nodes, QueryHistory history, List<JobStatus> jobs) {
        Metrics metrics = new Metrics(nodes, history);
        metrics.gauge("troupe_workers", "Workers that are up.", nodes.size());
        metrics.gauge(
                "troupe_queries_running",
                "Statements that this node is driving.",
                history.running().size());
        metrics.gauge(
                "troupe_jobs_unfinished",
                "Jobs that are queued or running.",
                jobs.stream().filter(job -> !job.state().hasEnded()).count());
        metrics.byState("troupe_queries_total", "Statements that have ended.", QueryHistory.Totals::count);
        metrics.byState(
                "troupe_query_seconds_total",
                "The time that they took.",
                totals -> totals.time().toNanos() / 1e9);
        metrics.byState("troupe_query_rows_total", "The rows that they returned.", QueryHistory.Totals::rows);
        metrics.byNode("troupe_node_queries", "Queries that have a task on a node.", NodeStatus::queries);
        metrics.byNode(
                "troupe_node_memory_reserved_bytes",
                "Memory held by queries and the column cache.",
                NodeStatus::reservedBytes);
        metrics.byNode("troupe_node_memory_limit_bytes", "The most that they may hold.", NodeStatus::limitBytes);
        metrics.byNode("troupe_node_heap_used_bytes", "The JVM's heap in use.", NodeStatus::heapBytes);
        metrics.byNode("troupe_node_heap_limit_bytes", "The JVM's largest heap.", NodeStatus::heapLimitBytes);
        return metrics.text.toString();
    }

    private void gauge(String name, String help, long value) {
        describe(name, "gauge", help);
        text.append(name).append(' ').append(value).append('\n');
    }

    private void byState(String name, String help, Function<QueryHistory.Totals, Number> value) {
        describe(name, "counter", help);
        for (WatchedQuery.State state : EnumSet.complementOf(EnumSet.of(WatchedQuery.State.RUNNING))) {
            text.append("%s{state=\"%s\"} %s\n"
                    .formatted(name, state.name().toLowerCase(Locale.ROOT), value.apply(history.totals(state))));
        }
    }

    private void byNode(String name, String help, Function<NodeStatus, Number> value) {
        describe(name, "gauge", help);
        nodes.forEach((address, answer) -> answer.ifPresent(
                node -> text.append("%s{node=\"%s\"} %s\n".formatted(name, address, value.apply(node)))));
    }

    private void describe(String name, String type, String help) {
        text.append("# HELP %s %s\n# TYPE %s %s\n".formatted(name, help, name, type));
    }
}
