package dev.troupe.conformance.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Engine;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@code -Drandom.rounds} rounds of {@code -Drandom.queries} queries, from the seed {@code -Drandom.seed} on. One
 * query in six runs on three nodes, which costs many times as much.
 */
class RandomSqlTest {
    private static final long FIRST_SEED = Long.getLong("random.seed", 1);
    private static final int ROUNDS = Integer.getInteger("random.rounds", 1);
    private static final int QUERIES = Integer.getInteger("random.queries", 60);

    @Test
    void agreesWithDuckDbAndWithTheOptimizerOff(@TempDir Path warehouse) throws SQLException {
        Map<Round.Outcome, Integer> totals = new EnumMap<>(Round.Outcome.class);
        try (Engine one = Engine.start(new Settings(Map.of(Setting.WAREHOUSE.key(), warehouse.toString())));
                Engine three = Engine.start(
                        new Settings(Map.of(Setting.WAREHOUSE.key(), warehouse.toString(), Setting.NODES.key(), "3")));
                DuckDb duckDb = new DuckDb()) {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
                Round round = new Round(seed, one, three, duckDb);
                RandomTables tables = round.createTables();
                List<String> faults = new ArrayList<>();
                for (int i = 0; i < QUERIES; i++) {
                    Round.Verdict verdict = round.checkNextQuery();
                    totals.merge(verdict.outcome(), 1, Integer::sum);
                    if (verdict.outcome() == Round.Outcome.DISAGREED) {
                        faults.add(verdict.detail());
                    }
                }
                if (!faults.isEmpty()) {
                    System.out.println(String.join(";\n", tables.troupe()) + ";\n" + String.join("\n", faults));
                }
                System.out.println("Up to seed " + seed + ": " + totals);
            }
        }
        assertThat(totals).doesNotContainKey(Round.Outcome.DISAGREED);
        assertThat(totals.get(Round.Outcome.AGREED))
                .as("queries with rows that DuckDB confirms")
                .isGreaterThan(ROUNDS * QUERIES / 3);
    }
}
