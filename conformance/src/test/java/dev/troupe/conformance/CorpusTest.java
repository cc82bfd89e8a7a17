package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.session.LocalBackend;
import dev.troupe.syntax.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link CorpusFile}, whose answers are Spark's, under each way of running a query. Variants share engines,
 * and a file starts in a new session over an empty catalog. To run less, name files with {@code -Dcorpus=a.sql,b.sql}
 * and one variant with {@code -Dvariant=key=value,key=value}; {@code -Dvariant=all=variants} is the default.
 */
class CorpusTest {
    private static final Path CORPUS = Path.of("src", "test", "corpus");
    private static final String CLUSTER = "troupe.nodes=3";
    private static final String TINY_BATCHES = "troupe.batch.rows=2";
    private static final String NO_FILTERS = "troupe.dynamic-filters.enabled=false";

    /** By the settings that they were started with. */
    private static final Map<Map<String, String>, Engine> ENGINES = new HashMap<>();

    /** What a variant can make a difference to. It passes over the rest. */
    enum Reach {
        EVERYTHING,
        /** Files that are not about expressions alone. */
        PLANS,
        /** In those files, commands, and the queries whose plan has a join. */
        JOINS
    }

    record Variant(Reach reach, List<String> assignments) {
        Variant(Reach reach, String... assignments) {
            this(reach, List.of(assignments));
        }

        Settings settings() {
            Settings settings = Settings.DEFAULTS.with(Setting.TIME_ZONE.key(), "America/Los_Angeles");
            for (String assignment : assignments) {
                String[] pair = assignment.split("=", 2);
                settings = settings.with(pair[0], pair[1]);
            }
            return settings;
        }
    }

    static Stream<Variant> variants() {
        String chosen = System.getProperty("variant", "all=variants");
        if (!chosen.equals("all=variants")) {
            return Stream.of(new Variant(
                    Reach.EVERYTHING,
                    Arrays.stream(chosen.split(",", -1))
                            .filter(each -> !each.isEmpty())
                            .toList()));
        }
        return Stream.of(
                new Variant(Reach.EVERYTHING),
                new Variant(Reach.EVERYTHING, TINY_BATCHES, NO_FILTERS, "troupe.cache.size=0"),
                new Variant(Reach.PLANS, CLUSTER),
                new Variant(Reach.JOINS, CLUSTER, "troupe.join.strategy=colocate", TINY_BATCHES),
                new Variant(Reach.JOINS, CLUSTER, "troupe.join.strategy=bucket_shuffle"),
                new Variant(Reach.JOINS, CLUSTER, "troupe.join.strategy=broadcast", NO_FILTERS),
                new Variant(Reach.JOINS, CLUSTER, "troupe.join.strategy=shuffle", TINY_BATCHES));
    }

    @AfterAll
    static void stopEngines() {
        ENGINES.values().forEach(Engine::close);
        ENGINES.clear();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void givesSparksAnswers(Variant variant, @TempDir Path scratch) throws IOException {
        List<Path> paths = files();
        Settings settings = variant.settings();
        List<String> mismatches = new ArrayList<>();
        for (Path path : paths) {
            CorpusFile file = CorpusFile.read(path);
            if (variant.reach() == Reach.EVERYTHING || !file.expressionsOnly()) {
                try (Session session = open(settings)) {
                    Path directory = Files.createTempDirectory(scratch, "files");
                    mismatches.addAll(file.mismatches(
                            session, directory, sql -> variant.reach() != Reach.JOINS || mayJoin(sql, session)));
                }
                try (Session session = open(settings)) {
                    emptyCatalog(session);
                }
            }
        }
        assertThat(paths).isNotEmpty();
        assertThat(mismatches).isEmpty();
    }

    private static Session open(Settings settings) {
        Map<String, String> fixed = new HashMap<>(settings.overrides());
        fixed.keySet().removeIf(key -> Setting.named(key).scope() != Setting.Scope.ENGINE);
        Engine engine = ENGINES.computeIfAbsent(fixed, _ -> Engine.start(new Settings(fixed)));
        return new Session(LocalBackend.sharing(engine, settings));
    }

    /** False for a query that is planned without a join, and for one that fails before it has a plan. */
    private static boolean mayJoin(String sql, Session session) {
        try {
            return !(SqlParser.statement(sql, Map.of()) instanceof Statement.Query)
                    || session.sql("EXPLAIN\n" + sql).first().getString(0).contains(" join");
        } catch (TroupeException e) {
            return e.code() == ErrorCode.INTERNAL_ERROR;
        }
    }

    private static void emptyCatalog(Session session) {
        session.sql("USE default");
        for (Row schema : session.sql("SHOW SCHEMAS").collectAsList()) {
            if (!"default".equals(schema.getString(0))) {
                session.sql("DROP SCHEMA `" + schema.getString(0) + "` CASCADE");
            }
        }
        for (String kind : List.of("VIEW", "TABLE")) {
            for (Row entry : session.sql("SHOW " + kind + "S").collectAsList()) {
                session.sql("DROP " + kind + " `" + entry.getString(1).replace("`", "``") + "` CASCADE");
            }
        }
    }

    private static List<Path> files() throws IOException {
        String chosen = System.getProperty("corpus");
        if (chosen != null) {
            return Arrays.stream(chosen.split(",", -1)).map(Path::of).toList();
        }
        try (Stream<Path> listing = Files.list(CORPUS)) {
            return listing.sorted().toList();
        }
    }
}
