package dev.troupe.optimizer.explain;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import java.util.List;
import java.util.stream.Collectors;

/** Words for the parts of one plan, in which each column keeps one name. */
public final class PlanWords {
    private final StagedPlan plan;
    private final ColumnNames names = new ColumnNames();
    private final OperatorText operators = new OperatorText(names);

    public PlanWords(StagedPlan plan) {
        this.plan = plan;
    }

    public String operator(PlanNode node) {
        return operators.of(node.operator());
    }

    public String expression(Expression expression) {
        return ExpressionText.of(expression, names);
    }

    String columns(List<ColumnRef> columns) {
        return operators.columns(columns);
    }

    /** Where a stage runs, and where its rows go. */
    public String stage(Stage stage) {
        return (stage.single() ? "in a single task, " : "on every worker, ") + route(stage);
    }

    String route(Stage stage) {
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
}
