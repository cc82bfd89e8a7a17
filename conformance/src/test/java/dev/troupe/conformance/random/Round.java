package dev.troupe.conformance.random;

import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.session.LocalBackend;
import dev.troupe.spi.Result;
import dev.troupe.syntax.Statement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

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
    private final DuckDb duckDb;
    private final Dice dice;

    /** The engines, of one node and of three, share a warehouse. */
    Round(long seed, Engine one, Engine three, DuckDb duckDb) {
        this.seed = seed;
        this.one = one;
        this.three = three;
        this.duckDb = duckDb;
        dice = new Dice(seed);
    }

    RandomTables createTables() throws SQLException {
        RandomTables tables = RandomTables.of(dice);
        try (Session session = new Session(LocalBackend.sharing(one, Settings.DEFAULTS))) {
            RandomTables.NAMES.forEach(name -> session.sql("DROP TABLE IF EXISTS " + name + " CASCADE"));
            tables.troupe().forEach(session::sql);
        }
        duckDb.load(tables.duckDb());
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
                dice.among("2560", "2560", "3"),
                Setting.ADAPTIVE_ROWS.key(),
                dice.among("100000", "1"));
        Answer actual;
        Answer plain;
        try {
            Statement query = SqlParser.statement(sql, Map.of());
            actual = ofTroupe(query, settings);
            plain = ofTroupe(query, Map.of(Setting.OPTIMIZER.key(), "0"));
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
        Optional<Answer> expected = duckDb.answer(sql);
        if (expected.isEmpty()) {
            return new Verdict(Outcome.DUCKDB_FAILED, sql);
        }
        if (actual.equals(expected.get())) {
            return new Verdict(actual.rows().isEmpty() ? Outcome.AGREED_ON_NO_ROWS : Outcome.AGREED, sql);
        }
        return duckDb.answerWithoutOptimizer(sql).equals(Optional.of(actual))
                ? new Verdict(Outcome.AGREED_WITH_PLAIN_DUCKDB, sql)
                : disagreed(sql, settings, "gives " + actual + "\n  DuckDB " + expected.get());
    }

    private Verdict disagreed(String sql, Map<String, String> settings, String how) {
        return new Verdict(
                Outcome.DISAGREED, "seed %d, %s%n  %s%n  %s".formatted(seed, new TreeMap<>(settings), sql, how));
    }

    /** A query that hangs fails. */
    private Answer ofTroupe(Statement query, Map<String, String> settings) {
        Engine engine = "3".equals(settings.get(Setting.NODES.key())) ? three : one;
        try (LocalBackend session =
                        LocalBackend.sharing(engine, new Settings(settings).with(Setting.QUERY_TIMEOUT.key(), "5m"));
                Result result = session.execute(query)) {
            return Answer.of(Stream.generate(result::next)
                    .takeWhile(Objects::nonNull)
                    .map(Row::toList)
                    .toList());
        }
    }
}
