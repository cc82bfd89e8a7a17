package dev.troupe.conformance.random;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** The oracle. An internal error leaves a database of DuckDB unusable, so it is made again after any failure. */
final class DuckDb implements AutoCloseable {
    private Connection connection = connect();
    private List<String> tables = List.of();

    DuckDb() throws SQLException {}

    /** Runs the statements that make the tables. */
    void load(List<String> statements) throws SQLException {
        tables = statements;
        for (String sql : statements) {
            run(sql);
        }
    }

    /** Empty if the query fails. */
    Optional<Answer> answer(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(result.getObject(i));
                }
                rows.add(row);
            }
        } catch (SQLException _) {
            connection.close();
            connection = connect();
            load(tables);
            return Optional.empty();
        }
        return Optional.of(Answer.of(rows));
    }

    Optional<Answer> answerWithoutOptimizer(String sql) throws SQLException {
        run("PRAGMA disable_optimizer");
        Optional<Answer> answer = answer(sql);
        run("PRAGMA enable_optimizer");
        return answer;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("threads", "1");
        return DriverManager.getConnection("jdbc:duckdb:", properties);
    }
}
