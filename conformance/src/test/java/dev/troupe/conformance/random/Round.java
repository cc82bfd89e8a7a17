package dev.troupe.conformance.random;

import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.session.LocalBackend;
import dev.troupe.spi.Result;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries of one seed, on tables of their own. */
final class Round {
    enum Outcome {
        AGREED,
        AGREED_ON_NO_ROWS,
        /** Checked only against the plan without the optimizer. */
        DUCKDB_FAILED,
        /** DuckDB has another answer with its optimizer than without, and ours is the latter. */
        AGREED_WITH_PLAIN_DUCKDB,
        DISAGREED
    }

    record Verdict(Outcome outcome, String detail) {}

    private final long seed;
    private final Engine one;
    private final Engine three;
    private final Connection duckDb;
    private final Dice dice;

    /** The engines, of one node and of three, share a warehouse. */
    Round(long seed, Engine one, Engine three, Connection duckDb) {
        this.seed = seed;
        this.one = one;
        this.three = three;
        this.duckDb = duckDb;
        dice = new Dice(seed);
    }

    RandomTables createTables() throws SQLException {
        RandomTables tables = RandomTables.of(dice);
        try (Session session = session(one, Map.of());
                Statement statement = duckDb.createStatement()) {
            RandomTables.NAMES.forEach(name -> session.sql("DROP TABLE IF EXISTS " + name + " CASCADE"));
            tables.troupe().forEach(session::sql);
            for (String sql : tables.duckDb()) {
                statement.execute(sql);
            }
        }
        return tables;
    }

    Verdict checkNextQuery() throws SQLException {
        String sql = RandomQuery.of(dice);
        Map<String, String> settings = Map.of(
                Setting.NODES.key(),
                dice.oneIn(6) ? "3" : "1",
                Setting.JOIN_STRATEGY.key(),
                dice.among("auto", "auto", "colocate", "bucket_shuffle", "broadcast", "shuffle"),
                Setting.COST_SEED.key(),
                dice.oneIn(2) ? "0" : Integer.toString(dice.below(1000)),
                Setting.BATCH_ROWS.key(),
                dice.among("2560", "2560", "3"));
        List<String> actual;
        List<String> plain;
        try {
            actual = ofTroupe(sql, settings);
            plain = ofTroupe(sql, Map.of(Setting.OPTIMIZER.key(), "0"));
        } catch (TroupeException e) {
            return disagreed(
                    sql,
                    settings,
                    e.problem()
                            + (e.getCause() == null
                                    ? ""
                                    : Stream.of(e.getCause().getStackTrace())
                                            .limit(4)
                                            .toList()));
        }
        if (!actual.equals(plain)) {
            return disagreed(sql, settings, "gives " + actual + "\n  without the optimizer " + plain);
        }
        Optional<List<String>> expected = ofDuckDb(sql);
        if (expected.isEmpty()) {
            return new Verdict(Outcome.DUCKDB_FAILED, sql);
        }
        if (actual.equals(expected.get())) {
            return new Verdict(actual.isEmpty() ? Outcome.AGREED_ON_NO_ROWS : Outcome.AGREED, sql);
        }
        return ofPlainDuckDb(sql).equals(Optional.of(actual))
                ? new Verdict(Outcome.AGREED_WITH_PLAIN_DUCKDB, sql)
                : disagreed(sql, settings, "gives " + actual + "\n  DuckDB " + expected.get());
    }

    private Verdict disagreed(String sql, Map<String, String> settings, String how) {
        return new Verdict(
                Outcome.DISAGREED, "seed %d, %s%n  %s%n  %s".formatted(seed, new TreeMap<>(settings), sql, how));
    }

    private static Session session(Engine engine, Map<String, String> settings) {
        return new Session(LocalBackend.sharing(engine, new Settings(settings)));
    }

    private List<String> ofTroupe(String sql, Map<String, String> settings) {
        List<String> rows = new ArrayList<>();
        try (Session session = session("3".equals(settings.get(Setting.NODES.key())) ? three : one, settings);
                Result result = session.execute(sql, Map.of())) {
            for (Row row = result.next(); row != null; row = result.next()) {
                rows.add(IntStream.range(0, row.size())
                        .mapToObj(row::get)
                        .map(Round::text)
                        .collect(Collectors.joining("|")));
            }
        }
        return rows.stream().sorted().toList();
    }

    private Optional<List<String>> ofDuckDb(String sql) {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(text(result.getObject(i)));
                }
                rows.add(row.toString());
            }
        } catch (SQLException _) {
            return Optional.empty();
        }
        return Optional.of(rows.stream().sorted().toList());
    }

    private Optional<List<String>> ofPlainDuckDb(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("PRAGMA disable_optimizer");
            Optional<List<String>> rows = ofDuckDb(sql);
            statement.execute("PRAGMA enable_optimizer");
            return rows;
        }
    }

    private static String text(@Nullable Object value) {
        return value instanceof Number
                ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
