package dev.troupe.runtime.schedule;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.physical.Deal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import java.util.List;

/**
 * Tells which parts of a stage give the right rows whichever task gets which of their input rows. Only below those may
 * rows take another way than planned. What it does not know, it doubts.
 */
final class Indifference {
    private Indifference() {}

    /** Whether those who take the stage's rows do not care which task has them. */
    static boolean ofReaders(Stage stage, StagedPlan plan) {
        if (stage.root().operator() instanceof Operator.Write write) {
            // Rows may be arranged into files, or be with the owners of their buckets without an exchange.
            return write.writers() == Integer.MAX_VALUE
                    && stage.root().nodes().noneMatch(node -> mayBeBucketed(node, plan));
        }
        return !stage.single() && !(stage.routing() instanceof Routing.Stay);
    }

    /** The inputs of a node whose rows may be in any task, if its own may. A limit has none: it need not read them all. */
    static List<PlanNode> inputs(PlanNode node) {
        if (!OperatorExpressions.of(node.operator()).stream().allMatch(Expression::isDeterministic)) {
            return List.of();
        }
        return switch (node.operator()) {
            case Operator.Filter _,
                    Operator.Project _,
                    Operator.Expand _,
                    Operator.Explode _,
                    Operator.UnionAll _,
                    Operator.Sort _,
                    Operator.Write _ -> node.inputs();
            case Operator.HashAggregate aggregate when aggregate.phase() == Operator.Phase.PARTIAL -> node.inputs();
            case Operator.TopN top when top.partitionBy().isEmpty() -> node.inputs();
            case Operator.HashJoin join
            when join.strategy() == Operator.Strategy.BROADCAST || join.strategy() == Operator.Strategy.REPLICATED ->
                List.of(join.probeSide(node.inputs()));
            default -> List.of();
        };
    }

    private static boolean mayBeBucketed(PlanNode node, StagedPlan plan) {
        if (node.operator() instanceof Operator.ExchangeRead read) {
            Routing routing = plan.stage(read.stage()).routing();
            return routing instanceof Routing.Stay || (routing instanceof Routing.Hash hash && hash.buckets() > 0);
        }
        return plan.deal(node.id()) instanceof Deal.Buckets;
    }
}
