package dev.troupe.optimizer.physical;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The way of a dynamic filter to the scans in other stages than its join's. Such a join builds from an exchange, so the
 * stage behind that exchange can make the filter, each task a part of it, before the stages with those scans start.
 *
 * <p>A filter only ever leads from a join's build side to its probe side, and never into a stage that is shared. So no
 * stage comes to wait for itself.
 *
 * @param key the join's key, over the output of the stage {@code producer}
 * @param consumers the other stages whose scans apply it
 */
public record FilterRoute(int filterId, int producer, Expression key, List<Integer> consumers) {
    /** Whether a key can be computed ahead of its join, with the same values and no error of its own. */
    public static boolean canTravel(Expression key) {
        return key.isDeterministic() && !key.canFail();
    }

    public static List<FilterRoute> of(StagedPlan plan) {
        Map<Integer, Stage> stages = new HashMap<>();
        Map<Integer, Set<Integer>> users = new HashMap<>();
        for (Stage stage : plan.stages()) {
            stages.put(stage.id(), stage);
            targets(stage.root())
                    .forEach(target -> users.computeIfAbsent(target.filterId(), _ -> new TreeSet<>())
                            .add(stage.id()));
        }
        List<FilterRoute> routes = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            for (PlanNode node : stage.root().nodes().toList()) {
                if (node.operator() instanceof Operator.HashJoin join
                        && join.buildSide(node.inputs()).operator() instanceof Operator.ExchangeRead read) {
                    for (Operator.FilterSource source : join.dynamicFilters()) {
                        Operator.JoinKey equality = join.keys().get(source.key());
                        Expression key = join.buildKey(equality);
                        List<Integer> consumers = users.getOrDefault(source.filterId(), Set.of()).stream()
                                .filter(user -> user != stage.id())
                                .toList();
                        if (!consumers.isEmpty() && canTravel(key)) {
                            Stage producer = Objects.requireNonNull(stages.get(read.stage()));
                            routes.add(new FilterRoute(
                                    source.filterId(), producer.id(), over(producer, read, key), consumers));
                        }
                    }
                }
            }
        }
        return routes;
    }

    /** What the scans below {@code root}, in its stage, are asked to apply. */
    public static Stream<Operator.FilterTarget> targets(PlanNode root) {
        return root.nodes()
                .flatMap(node -> node.operator() instanceof Operator.TableScan scan
                        ? scan.dynamicFilters().stream()
                        : Stream.empty());
    }

    private static Expression over(Stage producer, Operator.ExchangeRead read, Expression key) {
        Map<ColumnRef, ColumnRef> written = new HashMap<>();
        for (int i = 0; i < read.columns().size(); i++) {
            written.put(read.columns().get(i), producer.root().output().get(i));
        }
        return key.substitute(written);
    }
}
