package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.benchmarks.Suite;
import dev.troupe.benchmarks.Tpcds;
import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.Optimizer;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.analyze.Namespace;
import dev.troupe.optimizer.explain.StageText;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.DecimalType;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * The plans of TPC-DS at scale 1, from its statistics alone, so that a changed plan shows in review. To accept new
 * plans, run with {@code -Dplans.rewrite}.
 */
class PinnedPlansTest {
    private static final Path PLANS = Path.of("src", "test", "plans");
    private static final Suite SUITE = new Tpcds(1);

    @Test
    void tpcdsHasItsPinnedPlans() throws IOException {
        Namespace tables = Described.read(PLANS.resolve("tpcds-statistics.txt"));
        Settings settings = Settings.DEFAULTS.with(Setting.TIME_ZONE.key(), "UTC");
        List<String> changed = new ArrayList<>();
        for (Map.Entry<String, String> query : SUITE.queries().entrySet()) {
            Relation relation = ((Statement.Query) SqlParser.statement(query.getValue(), Map.of())).relation();
            String plan = StageText.of(new Optimizer(settings, 1).plan(Analyzer.analyze(relation, tables, settings)));
            Path file = PLANS.resolve("tpcds").resolve(query.getKey() + ".txt");
            if (System.getProperty("plans.rewrite") != null) {
                Files.writeString(file, plan);
            } else if (!Files.readAllLines(file).equals(plan.lines().toList())) {
                changed.add(query.getKey());
            }
        }
        assertThat(changed)
                .as("Queries with another plan. Run with -Dplans.rewrite, and review the difference")
                .isEmpty();
    }

    /** The words of each column's line, by the column's qualified name. */
    private record Described(Map<String, List<String>> columns) implements Namespace {
        static Described read(Path file) throws IOException {
            return new Described(Files.readAllLines(file).stream()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> List.of(line.split(" ", -1)))
                    .collect(Collectors.toMap(List::getFirst, words -> words)));
        }

        @Override
        public Map<String, Relation> views() {
            return Map.of();
        }

        @Override
        public Optional<Table> table(List<String> name) {
            String table = name.getLast().toLowerCase(Locale.ROOT);
            return Optional.ofNullable(SUITE.tables().get(table))
                    .map(schema -> new DescribedTable(
                            table,
                            schema,
                            schema.names().stream()
                                    .map(column -> columns.get(table + "." + column))
                                    .toList()));
        }

        @Override
        public List<String> tableNames() {
            return List.copyOf(SUITE.tables().keySet());
        }

        @Override
        public Table read(Relation.Read files) {
            throw new AssertionError("TPC-DS names no files");
        }
    }

    private record DescribedTable(String name, StructType schema, List<List<String>> lines) implements Table {
        @Override
        public long rowCount() {
            return Long.parseLong(lines.getFirst().get(1));
        }

        @Override
        public ColumnStatistics statistics(int column) {
            List<String> words = lines.get(column);
            Function<String, Object> bound = text -> text.equals("-")
                    ? null
                    : schema.field(column).dataType() instanceof DecimalType
                            ? new BigDecimal(text)
                            : (Object) Long.valueOf(text);
            return new ColumnStatistics(
                    Double.parseDouble(words.get(2)) / (double) rowCount(),
                    Double.parseDouble(words.get(3)),
                    bound.apply(words.get(4)),
                    bound.apply(words.get(5)),
                    Double.parseDouble(words.get(6)));
        }

        @Override
        public Batch sample() {
            return Batch.of(0, List.of());
        }

        @Override
        public List<Split> splits(Map<Integer, Domain> domains) {
            return List.of();
        }
    }
}
