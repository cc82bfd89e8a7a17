package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class JdbcTest {
    private static final String ENDLESS = "SELECT max(id % 7) FROM range(1000000000000000)";
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:troupe:?troupe.session.time-zone=+02:00", "anyone", "");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @Test
    void readsValuesAsObjectsAndAsSparksText() throws SQLException {
        ResultSet row = query(
                "SELECT 3000000000 AS big, 1.50 AS price, TIMESTAMP '2026-03-01 10:00:00.5' AS at, CAST(NULL AS INT) AS nothing, 1e10");

        assertThat(row.next()).isTrue();
        assertThat(row.getLong("BIG")).isEqualTo(3_000_000_000L);
        assertThatThrownBy(() -> row.getInt(1)).isInstanceOf(SQLDataException.class);
        assertThat(row.getObject("price")).isEqualTo(new BigDecimal("1.50"));
        assertThat(row.getString("at")).isEqualTo("2026-03-01 10:00:00.5");
        assertThat(row.getTimestamp("at").toInstant()).isEqualTo("2026-03-01T08:00:00.5Z");
        assertThat(row.getString(5)).isEqualTo("1.0E10");
        assertThat(row.getInt("nothing")).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getMetaData().getColumnType(2)).isEqualTo(Types.DECIMAL);
        assertThat(row.getMetaData().getScale(2)).isEqualTo(2);
        assertThat(row.next()).isFalse();
    }

    @Test
    void bindsParameters() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT concat(?, id) FROM range(5) WHERE id >= ? ORDER BY id")) {
            statement.setString(1, "it's ?");
            statement.setInt(2, 3);
            assertThat(strings(statement.executeQuery(), 1)).containsExactly("it's ?3", "it's ?4");
        }
    }

    @Test
    void streamsAResultThatNeverEnds() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(3);
            assertThat(strings(statement.executeQuery("SELECT * FROM range(1000000000000000)"), 1))
                    .hasSize(3);
        }
    }

    @Test
    void aTimeoutCancelsOnlyItsStatement() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        }
        assertThat(connection.isValid(0)).isTrue();
    }

    @Test
    void failuresCarryTheirSqlState() {
        assertThatThrownBy(() -> query("SELECT nope"))
                .isInstanceOfSatisfying(
                        SQLSyntaxErrorException.class,
                        e -> assertThat(e.getSQLState()).isEqualTo("42703"));
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:troupe:?troupe.cache.siez=0"))
                .hasMessageContaining("Did you mean `troupe.cache.size`?");
    }

    @Test
    void listsTablesAndColumns() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.execute("CREATE TEMPORARY VIEW play_bill AS SELECT 1 AS id, 'x' AS title"))
                    .isFalse();
        }
        DatabaseMetaData metaData = connection.getMetaData();

        assertThat(strings(metaData.getTables(null, null, "play\\_%", null), 3)).containsExactly("play_bill");
        assertThat(strings(metaData.getTables(null, null, "pla\\_%", null), 3)).isEmpty();
        assertThat(strings(metaData.getColumns(null, null, "play_bill", "%"), 6))
                .containsExactly("INT", "STRING");
    }

    @Test
    void countsChangedRows() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.addBatch("CREATE TABLE stock (id BIGINT, amount INT)");
            statement.addBatch("INSERT INTO stock SELECT id, 0 FROM range(10)");
            statement.addBatch("UPDATE stock SET amount = 1 WHERE id < 3");
            statement.addBatch("DELETE FROM stock WHERE id >= 8");
            assertThat(statement.executeBatch()).containsExactly(0, 10, 3, 2);
            // 5 and 6 are updated, 8 and 9 inserted, and 0 deleted.
            assertThat(statement.executeUpdate("""
MERGE INTO stock USING range(5, 10) AS s ON stock.id = s.id
WHEN MATCHED AND s.id < 7 THEN UPDATE SET amount = 2
WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)
WHEN NOT MATCHED BY SOURCE AND stock.id = 0 THEN DELETE""")).isEqualTo(5);
            assertThat(statement.execute("DELETE FROM stock")).isFalse();
            assertThat(statement.getUpdateCount()).isEqualTo(9);
            assertThat(statement.getMoreResults()).isFalse();
            assertThat(statement.getUpdateCount()).isEqualTo(-1);
        }
    }

    @Test
    void countsTheRowsThatARandomConditionChanges() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE draws AS SELECT id, 0 AS mark FROM range(3000)");
            long updated = statement.executeUpdate("UPDATE draws SET mark = 1 WHERE rand() < 0.5");
            assertThat(numbers("SELECT count(*), count(DISTINCT id), sum(mark) FROM draws"))
                    .containsExactly(3000L, 3000L, updated);
            long left = 3000L - statement.executeUpdate("DELETE FROM draws WHERE rand() < 0.5");
            assertThat(numbers("SELECT count(*), count(DISTINCT id) FROM draws"))
                    .containsExactly(left, left);
            long merged = statement.executeUpdate("""
                    MERGE INTO draws USING range(3000) s ON draws.id = s.id
                    WHEN MATCHED AND rand() < 0.5 THEN UPDATE SET mark = 2
                    WHEN NOT MATCHED AND rand() < 0.5 THEN INSERT VALUES (id, 2)""");
            assertThat(numbers("SELECT count_if(mark = 2), count(*) - count(DISTINCT id) FROM draws"))
                    .containsExactly(merged, 0L);
            statement.execute("DROP TABLE draws");
        }
    }

    private static List<Long> numbers(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            List<Long> numbers = new ArrayList<>();
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                numbers.add(row.getLong(i));
            }
            return numbers;
        }
    }

    @Test
    void describesParametersAndFunctions() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT ?, '?' AS `?` /* ? */ FROM IDENTIFIER(?) WHERE ? -- ?")) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            assertThat(parameters.getParameterCount()).isEqualTo(3);
            assertThat(parameters.getParameterType(3)).isEqualTo(Types.JAVA_OBJECT);
            assertThatThrownBy(() -> parameters.getParameterType(4)).isInstanceOf(SQLException.class);
        }
        try (ResultSet functions = connection.getMetaData().getFunctions(null, null, "row\\_n%")) {
            assertThat(functions.next()).isTrue();
            assertThat(functions.getString("FUNCTION_NAME")).isEqualTo("row_number");
            assertThat(functions.next()).isFalse();
        }
    }

    @Test
    void aBatchOfInsertsIsOneCommit() throws SQLException {
        connection.createStatement().execute("CREATE TABLE seats (id INT NOT NULL, note STRING)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO seats (id, note) VALUES (?, ?)")) {
            for (int id = 0; id < 500; id++) {
                insert.setObject(1, Integer.toString(id), Types.INTEGER);
                insert.setString(2, id == 0 ? null : "it's " + id);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(500).containsOnly(1);
            assertThat(strings(query("SHOW FILES IN seats"), 4)).containsExactly("500");
            insert.addBatch();
            insert.setNull(1, Types.INTEGER);
            insert.addBatch();
            assertThatThrownBy(insert::executeBatch)
                    .isInstanceOfSatisfying(
                            BatchUpdateException.class,
                            e -> assertThat(e.getUpdateCounts()).isEmpty());
        }
        assertThat(strings(query("SELECT concat(count(*), max(note)) FROM seats"), 1))
                .containsExactly("500it's 99");
    }

    @Test
    void anotherThreadCancels() throws SQLException {
        try (Statement statement = connection.createStatement();
                ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<ResultSet> running = thread.submit(() -> statement.executeQuery(ENDLESS));
            await().until(() -> {
                statement.cancel();
                return running.isDone();
            });
            assertThat(running.exceptionNow()).hasMessageContaining("QUERY_CANCELLED");
        }
    }

    @Test
    void passesArraysBothWays() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT reverse(?)")) {
            statement.setArray(1, connection.createArrayOf("int", new Integer[] {1, null, 3}));
            ResultSet row = statement.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(strings(row.getArray(1).getResultSet(), 2)).containsExactly("3", null, "1");
        }
    }

    @Test
    void listsKeysViewsAndDeclaredTypes() throws SQLException {
        Statement statement = connection.createStatement();
        statement.execute("CREATE SCHEMA box");
        statement.execute("CREATE TABLE box.play (id INT PRIMARY KEY, title VARCHAR(9) COMMENT 'As billed')");
        statement.execute("CREATE TABLE box.sale (play INT REFERENCES box.play)");
        statement.execute("CREATE VIEW box.titles AS SELECT title FROM box.play");
        DatabaseMetaData about = connection.getMetaData();
        assertThat(strings(about.getSchemas(), 1)).containsExactly("box", "default");
        assertThat(strings(about.getTables(null, "box", null, new String[] {"VIEW"}), 3))
                .containsExactly("titles");
        assertThat(strings(about.getColumns(null, "box", "play", "title"), 7)).containsExactly("9");
        assertThat(strings(about.getColumns(null, "box", "play", "title"), 12)).containsExactly("As billed");
        statement.execute("INSERT INTO box.play VALUES (1, 'Lear')");
        assertThat(strings(about.getColumns(null, "box", "play", "%"), 18)).containsExactly("NO", "YES");
        assertThat(strings(about.getPrimaryKeys(null, "box", "play"), 4)).containsExactly("id");
        assertThat(strings(about.getImportedKeys(null, "box", "sale"), 4)).containsExactly("id");
        assertThat(strings(about.getExportedKeys(null, "box", "play"), 7)).containsExactly("sale");
        assertThat(strings(about.getImportedKeys(null, "box", "play"), 4)).isEmpty();
        assertThat(strings(about.getTypeInfo(), 1)).contains("BIGINT", "DECIMAL", "STRING");
    }

    @Test
    void sqllineConnectsListsTablesAndRunsQueries(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("script.sql"), """
CREATE TABLE play (id INT PRIMARY KEY, title STRING);
INSERT INTO play VALUES (1, 'Hamlet'), (2, 'Lear');
!tables
!columns play
!primarykeys play
!importedkeys play
!indexes play
!typeinfo
SELECT upper(title), array(id) FROM play ORDER BY id;
""");
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        SqlLine client = new SqlLine();
        client.setOutputStream(output);
        client.setErrorStream(output);
        SqlLine.Status status = client.begin(
                new String[] {
                    "-u",
                    "jdbc:troupe:",
                    "-n",
                    "anyone",
                    "-p",
                    "",
                    "--outputformat=csv",
                    "--historyFile=" + folder.resolve("history"),
                    "--run=" + script
                },
                InputStream.nullInputStream(),
                false);
        assertThat(output.toString(StandardCharsets.UTF_8))
                .contains(
                        "2 rows affected",
                        "'default','play','TABLE'",
                        "'play','title','12','STRING'",
                        "'HAMLET','[1]'",
                        "'LEAR','[2]'")
                .doesNotContain("Error");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }

    private static ResultSet query(String sql) throws SQLException {
        return connection.createStatement().executeQuery(sql);
    }

    private static List<String> strings(ResultSet rows, int column) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(column));
        }
        return values;
    }
}
