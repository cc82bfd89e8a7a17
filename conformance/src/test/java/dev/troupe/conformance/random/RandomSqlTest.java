package dev.troupe.conformance.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.config.Settings;
import java.util.List;
import java.util.EnumMap;
import dev.troupe.config.Setting;
import dev.troupe.runtime.Engine;
import java.util.Properties;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import java.util.Map;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/**
 * Runs {@code -Drandom.rounds} rounds of {@code -Drandom.queries} queries, from the seed {@code -Drandom.seed} on. A
 * round whose seed 3 divides runs on three nodes.
 */
class RandomSqlTest {
private static final long FIRST_SEED = Long.getLong("random.seed", 2);
private static final int ROUNDS = Integer.getInteger("random.rounds", 2);
private static final int QUERIES = Integer.getInteger("random.queries", 75);

@Test
void agreesWithDuckDbAndWithTheOptimizerOff() throws SQLException {
Map<Round.Outcome, Integer> totals = new EnumMap<>(Round.Outcome.class);
try (Engine one = Engine.start(new Settings(Map.of()));
Engine three = Engine.start(new Settings(Map.of(Setting.NODES.key(), "3")));
Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", singleThreaded())) {
for (long seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
Round round = new Round(seed, seed % 3 == 0 ? three : one, duckDb);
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
assertThat(totals.get(Round.Outcome.AGREED)).as("queries with rows that DuckDB confirms").isGreaterThan(ROUNDS * QUERIES / 2);
}

private static Properties singleThreaded() {
Properties properties = new Properties();
properties.setProperty("threads", "1");
return properties;
}
}
