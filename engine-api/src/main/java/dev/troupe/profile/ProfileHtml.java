package dev.troupe.profile;

import dev.troupe.text.Amounts;
import dev.troupe.text.Html;
import dev.troupe.text.Secrets;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a {@link QueryProfile}: its totals, its plan, the timeline of its stages and its dynamic filters. */
public final class ProfileHtml {
    private static final int STAGE_COLOURS = 6;

    private static final Html LEGEND = Html.of("""
    <div class="legend"><span class="of-edge">rows, on their way up</span><span class="of-exchange">exchange between stages</span>\
    <span class="of-filter">dynamic filter</span></div>""");

    private ProfileHtml() {}

    static String page(QueryProfile profile) {
        return Page.of("Query profile", Html.EMPTY, Html.of("<span>Query profile</span>"), body(profile));
    }

    public static Html body(QueryProfile profile) {
        return Html.of(
                "{}{}{}{}",
                totals(profile),
                tasks(profile).findAny().isEmpty() ? Html.EMPTY : Page.section("Stages", Timeline.of(profile)),
                Page.section("Plan", Html.of("{}{}", LEGEND, PlanGraph.of(profile))),
                profile.filters().isEmpty() ? Html.EMPTY : Page.section("Dynamic filters", filters(profile)));
    }

    /** The CSS class that gives a stage its colour. */
    static String colour(int stage) {
        return "s" + stage % STAGE_COLOURS;
    }

    /** The time of a stage's slowest task over the average. */
    static double skew(QueryProfile.Stage stage) {
        LongSummaryStatistics times = stage.tasks().stream()
                .mapToLong(task -> task.endNanos() - task.startNanos())
                .summaryStatistics();
        return times.getSum() == 0 ? 1 : times.getMax() / times.getAverage();
    }

    static String removed(QueryProfile.Target target) {
        return "removed %s of %s"
                .formatted(
                        Amounts.count((double) target.uses().stream()
                                .mapToLong(QueryProfile.Use::removedRows)
                                .sum()),
                        Amounts.count((double) target.uses().stream()
                                .mapToLong(QueryProfile.Use::testedRows)
                                .sum()));
    }

    private static Html totals(QueryProfile profile) {
        long scanned = profile.operators()
                .filter(operator -> operator.name().equals(OperatorBox.SCAN))
                .mapToLong(QueryProfile.Operator::inputRows)
                .sum();
        return Html.of(
                "<div class=\"figures\">{}{}{}{}{}{}</div>",
                Page.figure("Planning", Amounts.time((double) profile.planningNanos())),
                Page.figure("Running", Amounts.time((double) profile.runningNanos())),
                Page.figure("Rows scanned", Amounts.count((double) scanned)),
                Page.figure("Between nodes", Amounts.bytes(profile.networkBytes())),
                Page.figure(
                        "Peak memory of a task",
                        Amounts.bytes(tasks(profile)
                                .mapToLong(QueryProfile.Task::peakBytes)
                                .max()
                                .orElse(0))),
                Page.figure(
                        "Spilled",
                        Amounts.bytes(profile.operators()
                                .mapToLong(QueryProfile.Operator::spilledBytes)
                                .sum())));
    }

    private static Html filters(QueryProfile profile) {
        return Page.table(
                List.of("Filter", "Made of", "Applied to", "Path", "Kind", "Rows"),
                profile.filters().stream()
                        .flatMap(filter -> filter.targets().stream().map(target -> Map.entry(filter, target)))
                        .toList(),
                each -> filter(each.getKey(), each.getValue()));
    }

    private static List<Object> filter(QueryProfile.Filter filter, QueryProfile.Target target) {
        String path = filter.fromStage() == target.stage()
                ? "within stage " + target.stage()
                : "stage %d → stage %d".formatted(filter.fromStage(), target.stage());
        String nodes =
                target.uses().stream().map(QueryProfile.Use::node).distinct().collect(Collectors.joining(", "));
        return List.of(
                filter.id(),
                Html.of("<code>{}</code>", Secrets.masked(filter.key())),
                Html.of("<code>{}</code>", Secrets.masked(target.column())),
                Html.of("{} <span class=\"faint\">{}</span>", path, nodes.isEmpty() ? "" : "on " + nodes),
                target.uses().stream()
                        .max(Comparator.comparingLong(QueryProfile.Use::bytes))
                        .map(use -> use.kind() + ", " + Amounts.bytes(use.bytes()))
                        .orElse(""),
                target.uses().isEmpty() ? "not applied" : removed(target));
    }

    private static Stream<QueryProfile.Task> tasks(QueryProfile profile) {
        return profile.stages().stream().flatMap(stage -> stage.tasks().stream());
    }
}
