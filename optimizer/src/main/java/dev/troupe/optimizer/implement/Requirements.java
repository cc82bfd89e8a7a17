package dev.troupe.optimizer.implement;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.cost.CostModel;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operators other than joins require of their inputs, and what they deliver. */
final class Requirements {
    private final Search search;
    private final CostModel costs;

    Requirements(Search search, CostModel costs) {
        this.search = search;
        this.costs = costs;
    }

    void offerWhole(Operator operator, List<Group> inputs, Contest contest) {
        switch (operator) {
            case Operator.Constants _ -> {
                // Only the first task returns them, so they also fit into a stage that is spread.
                boolean spread = contest.required() == Distribution.Simple.SPREAD;
                Distribution distribution = spread ? Distribution.Simple.SPREAD : Distribution.Simple.SINGLE;
                contest.offer(costs.price(contest.group(), new Step.Run(operator), List.of(), distribution));
            }
            case Operator.UnionAll _ -> offerUnion(operator, inputs, contest);
            case Operator.Filter _, Operator.Project _, Operator.Expand _, Operator.Explode _ ->
                offer(operator, inputs.getFirst(), contest.requiredOf(inputs.getFirst()), contest);
            case Operator.HashAggregate aggregate ->
                offerGrouped(operator, aggregate.keys(), inputs.getFirst(), contest);
            case Operator.TopN top -> offerGrouped(operator, top.partitionBy(), inputs.getFirst(), contest);
            case Operator.MapPartitions map ->
                offerGrouped(operator, List.of(map.partition()), inputs.getFirst(), contest);
            case Operator.Window window -> offerGrouped(operator, window.partitionBy(), inputs.getFirst(), contest);
            case Operator.Limit _, Operator.GroupingSets _ ->
                offerGrouped(operator, List.of(), inputs.getFirst(), contest);
            case Operator.Sort _,
                    Operator.TableScan _,
                    Operator.ExchangeRead _,
                    Operator.HashJoin _,
                    Operator.Write _ -> throw new IllegalArgumentException("Not placed here: " + operator);
        }
    }

    /** The operator in the tasks that have the rows of {@code input}. */
    Choice over(Choice input, Operator operator, Group group) {
        List<SortKey> order = switch (operator) {
            case Operator.Filter _, Operator.Project _, Operator.Explode _, Operator.Limit _ -> input.order();
            case Operator.TopN top when top.partitionBy().isEmpty() && input.isSingle() -> top.keys();
            default -> List.of();
        };
        return costs.price(group, new Step.Run(operator), List.of(input), input.distribution(), order, group.rows());
    }

    /** Each group must be whole in one task. What is required above may be one way to achieve that. */
    private void offerGrouped(Operator operator, List<ColumnRef> keys, Group input, Contest contest) {
        Distribution grouped = Distribution.groupedBy(keys);
        offer(operator, input, grouped, contest);
        Distribution passed = contest.requiredOf(input);
        Distribution strongest =
                passed instanceof Distribution.Grouped(List<Expression> some) ? new Distribution.Hashed(some) : passed;
        if (strongest != null && grouped.isSatisfiedBy(strongest, input)) {
            offer(operator, input, passed, contest);
        }
    }

    private void offer(Operator operator, Group input, @Nullable Distribution required, Contest contest) {
        if (required != null && contest.isOpenTo(search.best(input).cost())) {
            contest.offer(over(search.best(input, required), operator, contest.group()));
        }
    }

    /** The branches run in one stage, which is single only if all of them are. */
    private void offerUnion(Operator union, List<Group> inputs, Contest contest) {
        boolean single = inputs.stream().allMatch(input -> search.best(input).isSingle());
        Distribution distribution = single ? Distribution.Simple.SINGLE : Distribution.Simple.SPREAD;
        List<Choice> branches =
                inputs.stream().map(input -> search.best(input, distribution)).toList();
        contest.offer(costs.price(contest.group(), new Step.Run(union), branches, distribution));
    }
}
