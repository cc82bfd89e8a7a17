package dev.troupe.optimizer.implement;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.cost.CostModel;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.udf.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the operators that call a driver-only function in the single task, which runs on the driver's node. */
public final class DriverCalls {
    private final Search search;
    private final CostModel costs;
    private final Requirements requirements;

    DriverCalls(Search search, CostModel costs, Requirements requirements) {
        this.search = search;
        this.costs = costs;
        this.requirements = requirements;
    }

    public static boolean areIn(Plan plan) {
        return Plans.anyMatch(plan, operator -> areIn(Plans.expressions(operator)));
    }

    public static boolean areIn(List<Expression> expressions) {
        return expressions.stream().anyMatch(expression -> UserCall.isIn(expression, UserFunction::driverOnly));
    }

    /** The only plan for an alternative that has such a call: above a gather of each input. Null for any other. */
    @Nullable
    Choice plan(Alternative alternative, Group group) {
        return switch (alternative.operator()) {
            case Logical.Join join
            when areIn(OperatorExpressions.ofJoin(join.kind(), join.keys(), join.residual())) ->
                costs.price(
                        group,
                        new Step.Join(join, false, Operator.Strategy.LOCAL),
                        alternative.inputs().stream().map(this::gathered).toList(),
                        Distribution.Simple.SINGLE);
            case Logical.Whole(Operator.Constants constants)
            when constants.rows().stream().anyMatch(DriverCalls::areIn) ->
                costs.price(group, new Step.Run(constants), List.of(), Distribution.Simple.SINGLE);
            case Logical.Whole(Operator operator) -> over(operator, alternative, group);
            case Logical.Partial(Operator operator) -> over(operator, alternative, group);
            case Logical.Join _, Logical.Read _, Logical.Reuse _, Logical.Order _ -> null;
        };
    }

    private @Nullable Choice over(Operator operator, Alternative alternative, Group group) {
        return areIn(OperatorExpressions.of(operator))
                ? requirements.over(gathered(alternative.input()), operator, group)
                : null;
    }

    private Choice gathered(Group input) {
        return search.best(input, Distribution.Simple.SINGLE);
    }
}
