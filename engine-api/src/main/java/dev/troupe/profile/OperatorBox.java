package dev.troupe.profile;

import dev.troupe.text.Amounts;
import dev.troupe.text.Html;
import dev.troupe.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the graph of a plan says about one operator. */
final class OperatorBox {
    static final String SCAN = "TableScan";
    static final int WIDTH = 300;

    private static final int LINE = 16;
    private static final int PADDING = 14;
    private static final int TITLE_CHARS = 27;
    private static final int LINE_CHARS = 42;
    private static final double NOTABLE_SKEW = 1.5;

    /** The words with which a description starts, and the rest. */
    private static final Pattern PARTS = Pattern.compile(
            "(Scan .*?(?= \\[)|\\w+ (?:join|aggregate)|Read stage \\d+|Top \\w+|\\w*)(.*)", Pattern.DOTALL);

    private static final Pattern STRATEGY = Pattern.compile(
            "(?:, (colocate|bucket shuffle|broadcast|shuffle))?, (builds (?:left|right))(?:, makes .*)?$");
    private static final Pattern READ = Pattern.compile("Read stage (\\d{1,9})");

    private record Line(String style, String text) {}

    private final QueryProfile.Stage stage;
    private final QueryProfile.Operator operator;
    private final String description;
    private final String title;
    private final List<Line> lines = new ArrayList<>();

    OperatorBox(QueryProfile profile, QueryProfile.Stage stage, QueryProfile.Operator operator) {
        this.stage = stage;
        this.operator = operator;
        description = Secrets.masked(operator.description());
        Matcher parts = PARTS.matcher(description);
        title = parts.matches() ? parts.group(1) : operator.name();
        describe(description.substring(Math.min(title.length(), description.length())));
        source().ifPresent(from -> exchange(profile, from));
        measure();
        profile.filters().forEach(this::filter);
    }

    /** The stage whose rows this operator reads, if it is an exchange. */
    Optional<Integer> source() {
        Matcher read = READ.matcher(operator.description());
        return read.matches() ? Optional.of(Integer.valueOf(read.group(1))) : Optional.empty();
    }

    QueryProfile.Operator operator() {
        return operator;
    }

    int height() {
        return PADDING + LINE * (1 + lines.size());
    }

    Html draw(int x, int y) {
        return Html.of(
                """
<g class="operator {} {}" transform="translate({} {})"><title>{}</title>
<rect class="box" width="{}" height="{}" rx="6"/><rect class="strip" y="6" width="3" height="{}"/>
<text class="name" x="12" y="19">{}</text><text class="stage" text-anchor="end" x="{}" y="19">stage {}</text>{}</g>""",
                ProfileHtml.colour(stage.id()),
                source().isPresent() ? "exchange" : "",
                x,
                y,
                description,
                WIDTH,
                height(),
                height() - 12,
                Page.cut(title, TITLE_CHARS),
                WIDTH - 10,
                stage.id(),
                Html.each(
                        IntStream.range(0, lines.size()).boxed().toList(),
                        i -> Html.of(
                                "<text class=\"{}\" x=\"12\" y=\"{}\">{}</text>",
                                lines.get(i).style(),
                                19 + LINE * (i + 1),
                                Page.cut(lines.get(i).text(), LINE_CHARS))));
    }

    private void describe(String details) {
        Matcher strategy = STRATEGY.matcher(details);
        if (operator.name().equals("HashJoin") && strategy.find()) {
            add("faint", details.substring(0, strategy.start()));
            add("strategy", Objects.requireNonNullElse(strategy.group(1), "local") + ", " + strategy.group(2));
        } else if (operator.name().equals(SCAN)) {
            String own = details.replaceFirst("(?s), filter \\d+ on .*", "");
            add("faint", own.substring(own.indexOf("] where ") + 1));
        } else {
            add("faint", details);
        }
    }

    private void exchange(QueryProfile profile, int from) {
        profile.stages().stream()
                .filter(other -> other.id() == from)
                .forEach(other -> add(
                        "faint",
                        Secrets.masked(other.route())
                                .replaceFirst("^[^,]*, ", "")
                                .replaceFirst(" (to|for) stage \\d+( and stage \\d+)*$", "")));
        profile.exchanges().stream()
                .filter(exchange ->
                        exchange.fromStage() == from && exchange.toStage() == stage.id() && exchange.networkBytes() > 0)
                .forEach(exchange -> add("faint", Amounts.bytes(exchange.networkBytes()) + " between nodes"));
    }

    private void measure() {
        String estimate = Amounts.count(operator.estimatedRows());
        if (stage.tasks().isEmpty()) {
            add("figure", "estimated rows: " + estimate);
            return;
        }
        add(
                "figure",
                "%s (est. %s) · %s".formatted(Amounts.rows((double) operator.rows()), estimate, Amounts.time((double)
                        operator.wallNanos())));
        boolean shared = stage.tasks().size() > 1;
        if (operator.averageCpuNanos() > 0) {
            String cpu = "CPU " + Amounts.time((double) operator.averageCpuNanos());
            double skew = (double) operator.maxCpuNanos() / operator.averageCpuNanos();
            add(
                    skew < NOTABLE_SKEW ? "faint" : "warning",
                    shared ? cpu + " a task, skew " + Amounts.decimal(skew) + "×" : cpu);
        } else if (shared && operator.id() == stage.operators().getFirst().id()) {
            double skew = ProfileHtml.skew(stage);
            add(
                    skew < NOTABLE_SKEW ? "faint" : "warning",
                    stage.tasks().size() + " tasks, skew " + Amounts.decimal(skew) + "×");
        }
        if (operator.spilledBytes() > 0) {
            add("warning", "spilled " + Amounts.bytes(operator.spilledBytes()));
        }
    }

    private void filter(QueryProfile.Filter filter) {
        if (filter.join() == operator.id()) {
            add("filter", "makes filter " + filter.id() + " of " + Secrets.masked(filter.key()));
        }
        filter.targets().stream()
                .filter(target -> target.scan() == operator.id())
                .forEach(target -> add(
                        "filter",
                        "filter " + filter.id() + " "
                                + (target.uses().isEmpty()
                                        ? "on " + Secrets.masked(target.column())
                                        : ProfileHtml.removed(target))));
    }

    private void add(String style, String text) {
        if (!text.isBlank()) {
            lines.add(new Line(style, text));
        }
    }
}
