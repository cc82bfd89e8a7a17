package dev.troupe.optimizer.normalize;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.analyze.Namespace;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A few rows with duplicates, NULLs, zeros and keys that match nothing: {@code a(k, x)}, {@code b(k, y)} and
 * {@code c(k, z)}; {@code n(id, v)}, which has no NULL; and {@code t}, with the edges of several types.
 */
final class SmallTables implements Namespace {
    private static final Map<String, SmallTable> TABLES = Stream.of(
                    table("a", "k, x", "(1, 1), (1, 1), (2, 0), (2, NULL), (3, 2), (NULL, 3), (0, 2)"),
                    table("b", "k, y", "(1, 2), (1, NULL), (2, 1), (2, 3), (7, 0), (NULL, 1)"),
                    table("c", "k, z", "(1, 0), (3, 3), (3, 1), (NULL, NULL), (2, 2)"),
                    table("n", "id, v", "(1, 1), (2, 1), (3, 0), (4, 2)"),
                    table("t", "i, s, l, d, f, day, p", """
                            (2147483647, 32767S, 9223372036854775807L, 999.99, FLOAT('NaN'), DATE '2020-01-02', TRUE),
                            (-2147483648, -32768S, -9223372036854775808L, -999.99, FLOAT('-Infinity'), DATE '1969-12-31', FALSE),
                            (2, 2S, 2L, 2.50, FLOAT(0.1), DATE '2020-01-01', TRUE),
                            (3, 3S, 3L, 2.51, FLOAT(0.5), DATE '2019-12-31', FALSE),
                            (-3, 0S, 0L, -2.50, FLOAT('Infinity'), DATE '1970-01-01', NULL),
                            (NULL, NULL, NULL, NULL, NULL, NULL, NULL)"""))
            .collect(Collectors.toMap(SmallTable::name, table -> table));

    /** A table that only the {@link Interpreter} reads. */
    record SmallTable(String name, StructType schema, List<List<Literal>> rows) implements Table {
        @Override
        public long rowCount() {
            return rows.size();
        }

        @Override
        public ColumnStatistics statistics(int column) {
            throw new AssertionError("Normalization must not depend on estimates");
        }

        @Override
        public Batch sample() {
            throw new AssertionError("Normalization must not depend on estimates");
        }

        @Override
        public List<Split> splits(Map<Integer, Domain> domains) {
            throw new AssertionError("Normalization must not read data");
        }
    }

    static Query analyze(String sql) {
        Relation relation = ((Statement.Query) SqlParser.statement(sql, Map.of())).relation();
        return Analyzer.analyze(relation, new SmallTables(), Settings.DEFAULTS);
    }

    private static SmallTable table(String name, String columns, String values) {
        Query query = analyze("SELECT * FROM VALUES " + values + " AS v(" + columns + ")");
        List<StructField> fields = query.schema().fields().stream()
                .map(field -> new StructField(field.name(), field.dataType(), values.contains("NULL")))
                .toList();
        return new SmallTable(name, new StructType(fields), Interpreter.run(query));
    }

    @Override
    public Map<String, Relation> views() {
        return Map.of();
    }

    @Override
    public Optional<Table> table(List<String> name) {
        return Optional.ofNullable(TABLES.get(name.getLast()));
    }

    @Override
    public List<String> tableNames() {
        return List.copyOf(TABLES.keySet());
    }

    @Override
    public Table read(Relation.Read files) {
        throw new AssertionError("These tests read no files");
    }
}
