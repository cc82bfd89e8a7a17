package dev.troupe.optimizer.explain;

import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.profile.QueryProfile;
import dev.troupe.text.Amounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The lines that {@code EXPLAIN ANALYZE} adds to a plan. */
final class ProfileText {
    private final QueryProfile profile;
    private final boolean timing;
    private final Map<Integer, QueryProfile.Operator> operators = new HashMap<>();

    ProfileText(QueryProfile profile, boolean timing) {
        this.profile = profile;
        this.timing = timing;
        profile.operators().forEach(operator -> operators.put(operator.id(), operator));
    }

    List<String> operator(PlanNode node, Stage stage, boolean estimates) {
        QueryProfile.Operator measured = Objects.requireNonNull(operators.get(node.id()));
        List<String> lines = new ArrayList<>();
        lines.add("actual " + Amounts.rows((double) measured.rows())
                + (timing ? " (" + Amounts.bytes(measured.bytes()) + ")" : "")
                + (estimates ? ", q-error " + Amounts.decimal(measured.qError()) : "")
                + (measured.filtered() > 0 ? ", " + Amounts.decimal(measured.filtered() * 100) + "% filtered" : "")
                + (measured.skippedRows() > 0 ? ", " + Amounts.rows((double) measured.skippedRows()) + " skipped" : "")
                + (measured.peakBytes() > 0 ? ", peak memory " + Amounts.bytes(measured.peakBytes()) : "")
                + (measured.spilledBytes() > 0 ? ", spilled " + Amounts.bytes(measured.spilledBytes()) : ""));
        if (timing) {
            lines.add("wall %s, CPU per worker avg %s, max %s, %s rows/s"
                    .formatted(
                            Amounts.time((double) measured.wallNanos()),
                            Amounts.time((double) measured.averageCpuNanos()),
                            Amounts.time((double) measured.maxCpuNanos()),
                            Amounts.count(measured.rowsPerSecond())));
        }
        if (node.operator() instanceof Operator.ExchangeRead read) {
            profile.exchanges().stream()
                    .filter(exchange -> exchange.fromStage() == read.stage() && exchange.toStage() == stage.id())
                    .forEach(exchange -> lines.add("exchange: %s between nodes, %s within them"
                            .formatted(Amounts.bytes(exchange.networkBytes()), Amounts.bytes(exchange.localBytes()))));
        }
        for (QueryProfile.Filter filter : profile.filters()) {
            filter.targets().stream()
                    .filter(target -> target.scan() == node.id())
                    .forEach(target -> lines.add(filter(filter, target)));
        }
        return lines;
    }

    List<String> tasks(Stage stage) {
        return profile.stages().stream()
                .filter(each -> each.id() == stage.id())
                .flatMap(each -> each.tasks().stream())
                .map(this::task)
                .toList();
    }

    String summary() {
        return "Planned in %s, ran in %s, sent %s between nodes"
                .formatted(
                        Amounts.time((double) profile.planningNanos()),
                        Amounts.time((double) profile.runningNanos()),
                        Amounts.bytes(profile.networkBytes()));
    }

    private String task(QueryProfile.Task task) {
        return "task " + task.index() + " on " + task.node()
                + (task.attempt() > 1 ? ", attempt " + task.attempt() : "")
                + ": " + Amounts.rows((double) task.rows())
                + ", peak memory " + Amounts.bytes(task.peakBytes())
                + (timing
                        ? ", from " + Amounts.time((double) task.startNanos()) + " to "
                                + Amounts.time((double) task.endNanos())
                        : "");
    }

    private static String filter(QueryProfile.Filter filter, QueryProfile.Target target) {
        String name = "filter " + filter.id()
                + (filter.fromStage() == target.stage() ? "" : " from stage " + filter.fromStage());
        List<QueryProfile.Use> uses = target.uses();
        return uses.isEmpty()
                ? name + ": not used"
                : "%s: %s of %s, removed %s of %s"
                        .formatted(
                                name,
                                uses.stream()
                                        .map(QueryProfile.Use::kind)
                                        .distinct()
                                        .collect(Collectors.joining(" or ")),
                                Amounts.bytes(uses.stream()
                                        .mapToLong(QueryProfile.Use::bytes)
                                        .max()
                                        .orElseThrow()),
                                Amounts.count(uses.stream()
                                        .mapToDouble(use -> (double) use.removedRows())
                                        .sum()),
                                Amounts.rows(uses.stream()
                                        .mapToDouble(use -> (double) use.testedRows())
                                        .sum()));
    }
}
