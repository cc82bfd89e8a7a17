package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.config.JoinStrategy;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.explain.StageText;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.PlanText;
import dev.troupe.optimizer.plan.Query;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Whatever the statistics claim, the chosen stages give the answer of the plan as written, and fail only if it does. */
class PlanEquivalenceTest {
    private static final int QUERIES = 1500;
    private static final List<JoinStrategy> STRATEGIES = List.of(JoinStrategy.values());

    @Test
    void onOneNode() {
        assertThat(check(1)).contains("dynamic filter", "LEFT built left", "ANTI built left", "FULL built right");
    }

    @Test
    void onThreeNodes() {
        assertThat(check(3))
                .contains(
                        "dynamic filter",
                        "LOCAL",
                        "COLOCATE",
                        "REPLICATED",
                        "BUCKET_SHUFFLE",
                        "BROADCAST",
                        "SHUFFLE",
                        "PARTIAL",
                        "COMPLETE");
    }

    /** Returns the features that the plans had. */
    private static Set<String> check(int nodes) {
        Set<String> features = new HashSet<>();
        int answered = 0;
        for (int seed = 0; seed < QUERIES; seed++) {
            Random random = new Random(new SplittableRandom(seed * 31L + nodes).nextLong());
            RandomJoinQueries queries = new RandomJoinQueries(random);
            boolean ordered = random.nextInt(4) == 0;
            Query query = queries.query(random.nextInt(2, 8), ordered);
            JoinStrategy strategy = seed % 2 == 0 ? JoinStrategy.AUTO : STRATEGIES.get(seed % STRATEGIES.size());
            Settings settings = Settings.DEFAULTS.with(Setting.JOIN_STRATEGY.key(), strategy.toString());
            StagedPlan plan = new Optimizer(settings, nodes).planNormalized(query);
            List<List<Long>> expected;
            try {
                expected = PlannerOracle.run(query);
            } catch (ArithmeticException _) {
                continue;
            }
            try {
                List<List<Long>> actual = new StageSimulator(plan, queries.tables(), nodes, random).run();
                assertThat(ordered ? actual : counts(actual)).isEqualTo(ordered ? expected : counts(expected));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + "\n" + PlanText.of(query.plan()) + StageText.of(plan), e);
            }
            answered += expected.isEmpty() ? 0 : 1;
            plan.stages().forEach(stage -> stage.root().nodes().forEach(node -> note(node.operator(), features)));
        }
        assertThat(answered).as("queries that return rows").isGreaterThan(QUERIES / 3);
        return features;
    }

    private static Map<List<Long>, Long> counts(List<List<Long>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static void note(Operator operator, Set<String> features) {
        if (operator instanceof Operator.HashJoin join) {
            features.add(join.strategy().name());
            features.add(join.kind() + (join.buildLeft() ? " built left" : " built right"));
            features.add(join.dynamicFilters().isEmpty() ? "no dynamic filter" : "dynamic filter");
        } else if (operator instanceof Operator.HashAggregate aggregate) {
            features.add(aggregate.phase().name());
        }
    }
}
