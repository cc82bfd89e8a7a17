package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Window;
import java.util.ArrayList;
import java.util.List;

/** Lists what operators evaluate. */
public final class OperatorExpressions {
    private OperatorExpressions() {}

    /** The expressions that the operator computes over its inputs' rows, and the columns that it looks at. */
    public static List<Expression> of(Operator operator) {
        List<Expression> all = new ArrayList<>();
        switch (operator) {
            case Operator.Filter filter -> all.add(filter.predicate());
            case Operator.Project project -> project.assignments().forEach(each -> all.add(each.value()));
            case Operator.Explode explode -> all.add(explode.array());
            case Operator.Expand expand -> expand.projections().forEach(all::addAll);
            case Operator.HashAggregate aggregate -> {
                all.addAll(aggregate.keys());
                boolean merges = aggregate.phase() == Operator.Phase.FINAL;
                aggregate
                        .aggregations()
                        .forEach(each ->
                                all.addAll(merges ? each.states() : each.call().expressions()));
            }
            case Operator.GroupingSets sets -> {
                sets.sets().forEach(all::addAll);
                sets.aggregations().forEach(each -> all.addAll(each.call().expressions()));
            }
            case Operator.UnionAll union -> union.sources().forEach(all::addAll);
            case Operator.Window window ->
                all.addAll(Window.expressions(window.partitionBy(), window.orderBy(), window.calls()));
            case Operator.MapPartitions map -> all.addAll(List.of(map.partition(), map.place(), map.call()));
            case Operator.Sort sort -> sort.keys().forEach(key -> all.add(key.column()));
            case Operator.TopN top -> {
                all.addAll(top.partitionBy());
                top.keys().forEach(key -> all.add(key.column()));
            }
            case Operator.HashJoin join -> all.addAll(ofJoin(join.kind(), join.keys(), join.residual()));
            case Operator.TableScan _,
                    Operator.Constants _,
                    Operator.ExchangeRead _,
                    Operator.Limit _,
                    Operator.Write _ -> {}
        }
        return all;
    }

    public static List<Expression> ofJoin(JoinKind kind, List<Operator.JoinKey> keys, Expression residual) {
        List<Expression> all = new ArrayList<>();
        for (Operator.JoinKey key : keys) {
            all.add(key.left());
            all.add(key.right());
        }
        all.add(residual);
        if (kind instanceof JoinKind.Mark mark) {
            all.add(mark.test());
        }
        return all;
    }
}
