package dev.troupe.profile;

import dev.troupe.text.Amounts;
import dev.troupe.text.Html;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Draws a plan through all its stages, with the result at the top. An operator's first input stands right below it, and
 * the others in the nearest free columns. Lines keep to the gaps between rows and columns, so none crosses a box.
 */
final class PlanGraph {
    private static final int COLUMN_GAP = 40;
    private static final int ROW_GAP = 24;
    private static final int FILTER_LANES = 4;
    private static final int LANE = 6;

    private record Cell(OperatorBox box, int column, int row) {}

    private final Map<Integer, OperatorBox> boxes = new HashMap<>();
    private final Map<Integer, Integer> stageRoots = new HashMap<>();
    private final Map<Integer, Cell> cells = new LinkedHashMap<>();

    /** For each row, the first column to the right of all that is in it. */
    private final Map<Integer, Integer> free = new HashMap<>();

    /** Where each row starts, and then where the last one ends. */
    private final int[] tops;

    private PlanGraph(QueryProfile profile) {
        for (QueryProfile.Stage stage : profile.stages()) {
            stageRoots.put(stage.id(), stage.operators().getFirst().id());
            stage.operators().forEach(operator -> boxes.put(operator.id(), new OperatorBox(profile, stage, operator)));
        }
        place(profile.stages().getLast().operators().getFirst().id(), 0, 0);
        tops = new int[free.size() + 1];
        cells.values()
                .forEach(cell -> tops[cell.row() + 1] =
                        Math.max(tops[cell.row() + 1], cell.box().height() + ROW_GAP));
        Arrays.parallelPrefix(tops, Integer::sum);
    }

    static Html of(QueryProfile profile) {
        PlanGraph graph = new PlanGraph(profile);
        return Html.of(
                """
<svg class="plan" role="img" aria-label="The plan" width="{}" height="{}">
<defs><marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>
<g transform="translate(0 1)">{}{}{}</g></svg>""",
                left(Collections.max(graph.free.values())),
                graph.tops[graph.tops.length - 1],
                Html.each(
                        graph.cells.values(),
                        cell -> Html.each(graph.inputs(cell.box()), input -> graph.edge(cell, graph.cell(input)))),
                Html.each(
                        profile.filters(), filter -> Html.each(filter.targets(), target -> graph.path(filter, target))),
                Html.each(graph.cells.values(), cell -> cell.box().draw(left(cell.column()), graph.tops[cell.row()])));
    }

    /** Places an operator with its chain of first inputs, and then their other inputs from the bottom up. A shared stage is placed once. */
    private void place(int first, int leastColumn, int row) {
        List<OperatorBox> chain = new ArrayList<>();
        int column = leastColumn;
        for (Integer id = first;
                id != null && !cells.containsKey(id);
                id = inputs(chain.getLast()).stream().findFirst().orElse(null)) {
            column = Math.max(column, free.getOrDefault(row + chain.size(), 0));
            chain.add(Objects.requireNonNull(boxes.get(id)));
        }
        for (int i = 0; i < chain.size(); i++) {
            cells.put(chain.get(i).operator().id(), new Cell(chain.get(i), column, row + i));
            free.put(row + i, column + 1);
        }
        for (int i = chain.size() - 1; i >= 0; i--) {
            for (int input : inputs(chain.get(i))) {
                place(input, column + 1, row + i + 1);
            }
        }
    }

    private List<Integer> inputs(OperatorBox box) {
        return box.source()
                .map(stageRoots::get)
                .map(List::of)
                .orElse(box.operator().inputs());
    }

    /** A line whose width grows with the logarithm of its rows. */
    private Html edge(Cell reader, Cell input) {
        int middle = OperatorBox.WIDTH / 2;
        boolean straight = reader.column() == input.column() && reader.row() + 1 == input.row();
        int from = left(reader.column()) + middle + (straight ? 0 : middle / 2);
        int turn = tops[reader.row() + 1] - ROW_GAP / 2;
        String detour = reader.row() + 1 == input.row()
                ? ""
                : "H" + (left(input.column()) - LANE) + "V" + (tops[input.row()] - ROW_GAP / 2);
        return Html.of(
                "<path class=\"edge\" stroke-width=\"{}\" d=\"M{} {}V{}{}H{}V{}\"/>",
                Amounts.decimal(1 + Math.log10(1.0 + input.box().operator().rows()) / 2),
                from,
                tops[reader.row()] + reader.box().height(),
                turn,
                detour,
                left(input.column()) + middle,
                tops[input.row()]);
    }

    /** The way of a dynamic filter, from its join to a scan. */
    private Html path(QueryProfile.Filter filter, QueryProfile.Target target) {
        Cell join = cell(filter.join());
        Cell scan = cell(target.scan());
        int lane = LANE * (2 + filter.id() % FILTER_LANES);
        return Html.of(
                "<path class=\"filter-path\" marker-end=\"url(#tip)\" d=\"M{} {}h-{}V{}H{}V{}h{}\"><title>Filter {}</title></path>",
                left(join.column()),
                tops[join.row()] + join.box().height() - 14,
                lane,
                tops[scan.row()] - LANE,
                left(scan.column()) - lane,
                tops[scan.row()] + scan.box().height() - 14,
                lane,
                filter.id());
    }

    private Cell cell(int operator) {
        return Objects.requireNonNull(cells.get(operator));
    }

    private static int left(int column) {
        return COLUMN_GAP + column * (OperatorBox.WIDTH + COLUMN_GAP);
    }
}
