package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.JdbcEngine;
import dev.troupe.benchmarks.peer.Job;
import dev.troupe.benchmarks.peer.Peer;
import dev.troupe.benchmarks.peer.Programs;
import dev.troupe.benchmarks.peer.SqlEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.duckdb.DuckDBConnection;

/** The JVM that runs DuckDB with those programs that it has a form of. */
public final class DuckDbPrograms {
    private DuckDbPrograms() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path mailbox = Path.of(arguments[0]);
        DuckDBConnection connection = DriverManager.getConnection(DuckDb.URL).unwrap(DuckDBConnection.class);
        SqlEngine duckDb = new JdbcEngine(connection);
        Programs.Program client = sql -> {
            try (SqlEngine own = new JdbcEngine(connection.duplicate())) {
                return own.run(sql);
            }
        };
        try (SqlEngine engine = new Programs(
                duckDb,
                Map.of(
                        "collect",
                        sql -> Programs.answer(duckDb.run(sql).size()),
                        "clients",
                        Programs.eightClients(client)))) {
            Peer.write(Peer.run(Peer.read(mailbox, Job.class), engine), mailbox);
        }
    }
}
