package dev.troupe.optimizer.explain;

import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.profile.QueryProfile;
import dev.troupe.syntax.ExplainOption;
import dev.troupe.text.Amounts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan as one tree for each stage, the last stage first, or as one tree in all. A join's probe side is listed
 * before its build side.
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
    private final Set<ExplainOption> options;
    private final @Nullable ProfileText measured;
    private final boolean oneTree;
    private final PlanWords words;
    private final Set<Integer> written = new HashSet<>();
    private final StringBuilder text = new StringBuilder();

    private StageText(StagedPlan plan, Set<ExplainOption> options, @Nullable QueryProfile profile) {
        this.plan = plan;
        this.options = options;
        measured = profile == null ? null : new ProfileText(profile, options.contains(ExplainOption.TIMING));
        oneTree = options.contains(ExplainOption.LOGICAL)
                || (profile != null && !options.contains(ExplainOption.DISTRIBUTED));
        words = new PlanWords(plan);
    }

    public static String of(StagedPlan plan) {
        return of(plan, ExplainOption.usualAnd(), null);
    }

    /** With what {@code profile} has measured, if the plan has run. */
    public static String of(StagedPlan plan, Set<ExplainOption> options, @Nullable QueryProfile profile) {
        return new StageText(plan, options, profile).write();
    }

    private String write() {
        if (oneTree) {
            write(plan.stages().getLast(), plan.stages().getLast().root(), "", "");
        } else {
            plan.stages().reversed().forEach(this::write);
        }
        plan.remarks().ignoredHints().forEach(hint -> paragraph("Ignored hint " + hint));
        if (!plan.rewrites().isEmpty()) {
            paragraph("Rewrites: " + String.join(", ", plan.rewrites()));
        }
        if (measured != null) {
            paragraph(measured.summary());
        }
        return text.toString();
    }

    private void paragraph(String line) {
        text.append(text.isEmpty() ? "" : "\n").append(line).append('\n');
    }

    private void write(Stage stage) {
        paragraph("Stage " + stage.id() + ", " + words.stage(stage));
        if (measured != null) {
            measured.tasks(stage).forEach(line -> text.append("  ").append(line).append('\n'));
        }
        write(stage, stage.root(), "", "");
    }

    private void write(Stage stage, PlanNode node, String lead, String indent) {
        Stage source = oneTree && node.operator() instanceof Operator.ExchangeRead read
                ? plan.stages().stream()
                        .filter(each -> each.id() == read.stage())
                        .findFirst()
                        .orElseThrow()
                : null;
        boolean descends = source != null && written.add(source.id());
        text.append(lead).append(words.operator(node));
        if (source != null) {
            text.append(descends ? ", " + words.route(source) : ", shown above");
        }
        text.append(estimates(node)).append('\n');
        String margin = indent + (descends || !node.inputs().isEmpty() ? "|  " : "   ");
        details(stage, node).forEach(line -> text.append(margin).append(line).append('\n'));
        if (source != null && descends) {
            write(source, source.root(), indent + "`- ", indent + "   ");
        }
        boolean swapped = node.operator() instanceof Operator.HashJoin join && join.buildLeft();
        List<PlanNode> inputs = swapped ? node.inputs().reversed() : node.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            boolean last = i == inputs.size() - 1;
            String role = node.operator() instanceof Operator.HashJoin ? last ? "build: " : "probe: " : "";
            write(stage, inputs.get(i), indent + (last ? "`- " : "+- ") + role, indent + (last ? "   " : "|  "));
        }
    }

    private String estimates(PlanNode node) {
        if (!options.contains(ExplainOption.COSTS)) {
            return "";
        }
        boolean priced = node.cost() > 0 && (measured != null || options.contains(ExplainOption.VERBOSE));
        return "  (" + Amounts.rows(node.estimatedRows()) + (priced ? ", cost " + Amounts.count(node.cost()) : "")
                + ")";
    }

    private List<String> details(Stage stage, PlanNode node) {
        List<String> lines = new ArrayList<>();
        String remark = plan.remarks().joins().get(node.id());
        if (remark != null) {
            lines.add("why: " + remark);
        }
        if (options.contains(ExplainOption.VERBOSE)) {
            lines.add("output: [" + words.columns(node.output()) + "]");
        }
        if (measured != null) {
            lines.addAll(measured.operator(node, stage, options.contains(ExplainOption.COSTS)));
        }
        return lines;
    }
}
