package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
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
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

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
