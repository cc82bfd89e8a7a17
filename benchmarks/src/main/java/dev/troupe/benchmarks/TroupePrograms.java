package dev.troupe.benchmarks;

import static dev.troupe.functions.col;
import static dev.troupe.functions.count;
import static dev.troupe.functions.sum;

import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.benchmarks.peer.JdbcEngine;
import dev.troupe.benchmarks.peer.Job;
import dev.troupe.benchmarks.peer.Peer;
import dev.troupe.benchmarks.peer.Programs;
import dev.troupe.benchmarks.peer.SqlEngine;
import dev.troupe.cli.Main;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.examples.CleanOrders;
import dev.troupe.examples.ClickSessions;
import dev.troupe.examples.SalesReport;
import dev.troupe.runtime.Node;
import dev.troupe.types.DataTypes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JVM that runs Troupe with Java programs. {@code SparkPrograms}, beside Spark's POM, has the same for Spark. */
public final class TroupePrograms {
    private record SessionEngine(Session session) implements SqlEngine {
        @Override
        public List<List<@Nullable Object>> run(String sql) {
            return rows(session.sql(sql));
        }

        @Override
        public void close() {
            session.close();
        }
    }

    private TroupePrograms() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path mailbox = Path.of(arguments[0]);
        Job job = Peer.read(mailbox, Job.class);
        String scratch = Objects.requireNonNull(job.properties().get(Job.SCRATCH));
        Session troupe = Troupe.builder().warehouse(scratch + "/warehouse").open();
        troupe.udf().register("shout", (String text) -> text.toUpperCase(Locale.ROOT), DataTypes.StringType);
        Settings settings = Settings.DEFAULTS
                .with(Setting.NODE_PORT.key(), "0")
                .with(Setting.GATEWAY_PORT.key(), "0")
                .with(Setting.CREDENTIALS.key(), scratch + "/credentials");
        try (Node node = Node.start(settings);
                SqlEngine remote = new SessionEngine(Troupe.builder()
                        .config(Setting.CREDENTIALS.key(), settings.get(Setting.CREDENTIALS))
                        .connect(node.gateway().toString()));
                SqlEngine jdbc = new JdbcEngine(DriverManager.getConnection("jdbc:troupe:"));
                SqlEngine engine = new Programs(
                        new SessionEngine(troupe), programs(troupe, jdbc, remote, commandLine(node, settings)))) {
            Peer.write(Peer.run(job, engine), mailbox);
        }
    }

    /** All of {@code troupe sql --connect} but the start of a JVM, which {@link StartupCommand} times. It counts the rows printed. */
    private static Programs.Program commandLine(Node node, Settings settings) {
        return sql -> {
            StringWriter out = new StringWriter();
            StringWriter errors = new StringWriter();
            String[] arguments = {
                "sql",
                "--connect",
                node.gateway().toString(),
                "--credentials",
                settings.get(Setting.CREDENTIALS),
                "--format",
                "csv",
                "-e",
                sql
            };
            if (Main.run(arguments, new PrintWriter(out), new PrintWriter(errors)) != 0) {
                throw new BenchException(errors.toString());
            }
            return Programs.answer((int) out.toString().lines().count() - 1);
        };
    }

    private static Map<String, Programs.Program> programs(
            Session troupe, SqlEngine jdbc, SqlEngine remote, Programs.Program commandLine) {
        return Map.of(
                "command",
                commandLine,
                "jdbc",
                jdbc::run,
                "remote",
                remote::run,
                "frame",
                table -> rows(troupe.table(table)
                        .where(col("x").gt(100))
                        .groupBy("k")
                        .agg(count("*"), sum("m"))
                        .orderBy("k")),
                "collect",
                sql -> Programs.answer(troupe.sql(sql).collectAsList().size()),
                "clients",
                Programs.eightClients(sql -> rows(troupe.sql(sql))),
                "sessions",
                data -> rows(ClickSessions.report(troupe.read().orc(data + "/clicks"))),
                "orders",
                data -> rows(CleanOrders.load(troupe, data + "/export")),
                "sales",
                data -> SalesReport.report(troupe, data).stream()
                        .map(line -> Arrays.<@Nullable Object>asList(
                                line.region(), line.quarter(), line.band(), line.units(), line.revenue()))
                        .toList());
    }

    private static List<List<@Nullable Object>> rows(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toList).toList();
    }
}
