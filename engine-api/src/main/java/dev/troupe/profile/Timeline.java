package dev.troupe.profile;

import dev.troupe.text.Amounts;
import dev.troupe.text.Html;
import dev.troupe.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Draws a bar for each task, grouped by stage, on one axis of time. */
final class Timeline {
    private static final int LEFT = 380;
    private static final int SPAN = 590;
    private static final int WIDTH = 1150;
    private static final int AXIS = 22;
    private static final int BAR = 7;
    private static final int LEAST_ROW = 24;
    private static final int MOST_TICKS = 7;
    private static final int ROUTE_CHARS = 48;

    private final long nanos;

    private Timeline(long nanos) {
        this.nanos = nanos;
    }

    static Html of(QueryProfile profile) {
        Timeline timeline = new Timeline(Math.max(1, profile.runningNanos()));
        List<Html> rows = new ArrayList<>();
        int top = AXIS;
        for (QueryProfile.Stage stage : profile.stages()) {
            int height = Math.max(LEAST_ROW, stage.tasks().size() * BAR + BAR);
            rows.add(timeline.row(stage, top, height));
            top += height;
        }
        int bottom = top;
        return Html.of(
                "<svg class=\"timeline\" role=\"img\" aria-label=\"When each task ran\" width=\"{}\" height=\"{}\">{}{}</svg>",
                WIDTH,
                bottom,
                Html.each(timeline.ticks(), time -> timeline.tick(time, bottom)),
                Html.each(rows, row -> row));
    }

    /** Round times: the multiples of 1, 2 or 5 times a power of ten. */
    private List<Long> ticks() {
        long step = LongStream.iterate(1, power -> power * 10)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(round -> nanos / round < MOST_TICKS)
                .findFirst()
                .orElseThrow();
        return LongStream.rangeClosed(0, nanos / step)
                .map(tick -> tick * step)
                .boxed()
                .toList();
    }

    private Html tick(long time, int bottom) {
        int x = x(time);
        return Html.of(
                "<path class=\"grid\" d=\"M{} {}V{}\"/><text class=\"faint\" text-anchor=\"middle\" x=\"{}\" y=\"12\">{}</text>",
                x,
                AXIS - 4,
                bottom,
                x,
                time == 0 ? "0" : Amounts.time((double) time));
    }

    private Html row(QueryProfile.Stage stage, int top, int height) {
        List<QueryProfile.Task> tasks = stage.tasks();
        int baseline = top + height / 2 + 4;
        int first = top + (height - tasks.size() * BAR) / 2;
        String route = Secrets.masked(stage.route());
        String summary = tasks.isEmpty()
                ? "no task has ended"
                : Amounts.rows((double) tasks.stream()
                                .mapToLong(QueryProfile.Task::rows)
                                .sum())
                        + (tasks.size() > 1 ? ", skew " + Amounts.decimal(ProfileHtml.skew(stage)) + "×" : "");
        return Html.of(
                """
<g class="{}"><text class="stage" x="0" y="{}">Stage {}</text>
<text class="faint" x="62" y="{}"><title>{}</title>{}</text>{}<text x="{}" y="{}">{}</text></g>""",
                ProfileHtml.colour(stage.id()),
                baseline,
                stage.id(),
                baseline,
                route,
                Page.cut(route.substring(route.indexOf(',') + 1), ROUTE_CHARS),
                Html.each(IntStream.range(0, tasks.size()).boxed().toList(), i -> bar(tasks.get(i), first + i * BAR)),
                LEFT + SPAN + 16,
                baseline,
                summary);
    }

    private Html bar(QueryProfile.Task task, int y) {
        return Html.of(
                "<rect class=\"task\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"2\"><title>Task {} on {}, attempt {}: {}, {}, peak memory {}</title></rect>",
                x(task.startNanos()),
                y,
                Math.max(2, x(task.endNanos()) - x(task.startNanos())),
                BAR - 1,
                task.index(),
                task.node(),
                task.attempt(),
                Amounts.time((double) (task.endNanos() - task.startNanos())),
                Amounts.rows((double) task.rows()),
                Amounts.bytes(task.peakBytes()));
    }

    private int x(long time) {
        return LEFT + (int) (SPAN * Math.min(1, (double) time / nanos));
    }
}
