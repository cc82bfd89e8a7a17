package dev.troupe.optimizer.explain;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Writes a plan as one tree for each stage, the last stage first. A join's probe side is listed before its build side.
 *
 * <pre>
 * Stage 1, on every worker, to the client
 * Inner join on o_custkey = c_custkey, broadcast, builds right, makes filter 1 of c_custkey  (300K rows)
 * +- probe: Scan orders [o_custkey, o_totalprice], filter 1 on o_custkey  (300K rows)
 * `- build: Read stage 0  (30K rows)
 * </pre>
 */
public final class StageText {
    private final StagedPlan plan;
    private final ColumnNames names = new ColumnNames();
    private final OperatorText operators = new OperatorText(names);
    private final StringBuilder text = new StringBuilder();

    private StageText(StagedPlan plan) {
        this.plan = plan;
    }

    public static String of(StagedPlan plan) {
        StageText writer = new StageText(plan);
        plan.stages().reversed().forEach(writer::write);
        plan.remarks()
                .ignoredHints()
                .forEach(hint ->
                        writer.text.append("\nIgnored hint ").append(hint).append('\n'));
        if (!plan.rewrites().isEmpty()) {
            writer.text
                    .append("\nRewrites: ")
                    .append(String.join(", ", plan.rewrites()))
                    .append('\n');
        }
        return writer.text.toString();
    }

    private void write(Stage stage) {
        text.append(text.isEmpty() ? "" : "\n")
                .append("Stage ")
                .append(stage.id())
                .append(stage.single() ? ", in a single task, " : ", on every worker, ")
                .append(route(stage))
                .append('\n');
        write(stage.root(), "", "");
    }

    private String route(Stage stage) {
        List<Stage> readers = plan.stages().stream()
                .filter(other -> other.inputs().contains(stage.id()))
                .toList();
        String to = readers.stream().map(reader -> "stage " + reader.id()).collect(Collectors.joining(" and "));
        return switch (stage.routing()) {
            case Routing.Client _ -> "to the client";
            case Routing.All _ -> (readers.getFirst().single() ? "gathered to " : "broadcast to ") + to;
            case Routing.Hash(List<ColumnRef> keys, int buckets) ->
                "hashed on " + operators.columns(keys) + (buckets == 0 ? "" : " into " + buckets + " buckets") + " to "
                        + to;
            case Routing.Stay _ -> "kept for " + to;
        };
    }

    private void write(PlanNode node, String lead, String indent) {
        text.append(lead)
                .append(operators.of(node.operator()))
                .append("  (")
                .append(rows(node.estimatedRows()))
                .append(")\n");
        String remark = plan.remarks().joins().get(node.id());
        if (remark != null) {
            text.append(indent).append("|  why: ").append(remark).append('\n');
        }
        boolean swapped = node.operator() instanceof Operator.HashJoin join && join.buildLeft();
        List<PlanNode> inputs = swapped ? node.inputs().reversed() : node.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            boolean last = i == inputs.size() - 1;
            String role = node.operator() instanceof Operator.HashJoin ? last ? "build: " : "probe: " : "";
            write(inputs.get(i), indent + (last ? "`- " : "+- ") + role, indent + (last ? "   " : "|  "));
        }
    }

    /** Two or three digits are all that an estimate is good for. */
    private static String rows(double estimate) {
        String units = "KMBT";
        double value = estimate;
        int unit = -1;
        for (; value >= 999.5 && unit < units.length() - 1; unit++) {
            value /= 1000;
        }
        if (unit < 0) {
            return Math.round(value) + (Math.round(value) == 1 ? " row" : " rows");
        }
        String number = String.format(Locale.ROOT, value < 9.95 ? "%.1f" : value < 999.5 ? "%.0f" : "%.0e", value);
        return number + units.charAt(unit) + " rows";
    }
}
