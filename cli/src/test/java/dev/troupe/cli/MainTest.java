package dev.troupe.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Session;
import dev.troupe.Troupe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    private static final String AWKWARD =
            "SELECT 'a,\"b\"' AS text, '' AS blank, CAST(NULL AS INT) AS nothing, 1.50 AS price, double('NaN') AS ratio";

    private record Run(int status, String out, String err) {}

    @Test
    void theDemoPrintsAResultAndItsPlan() {
        Run demo = run("demo");

        assertThat(demo.status()).isZero();
        assertThat(demo.out()).contains("|Lagos|", "revenue", "Inner join on", "Scan");
        assertThat(demo.err()).isEmpty();
    }

    @Test
    void printsATable() {
        assertThat(run("sql", "-e", "CREATE TEMPORARY VIEW v AS SELECT 'a;b' AS text, 7 AS number; SELECT * FROM v")
                        .out())
                .isEqualTo("""
                +----+------+
                |text|number|
                +----+------+
                |a;b |     7|
                +----+------+
                """);
    }

    @Test
    void csvTellsNullFromEmpty() {
        assertThat(run("sql", "--format", "csv", "-e", AWKWARD).out())
                .isEqualTo("text,blank,nothing,price,ratio\n\"a,\"\"b\"\"\",\"\",,1.50,NaN\n");
    }

    @Test
    void jsonIsAnObjectALine() {
        assertThat(run("sql", "--format", "json", "-e", AWKWARD + " FROM range(2)")
                        .out())
                .isEqualTo(
                        "{\"text\":\"a,\\\"b\\\"\",\"blank\":\"\",\"nothing\":null,\"price\":1.50,\"ratio\":\"NaN\"}\n"
                                .repeat(2));
    }

    @Test
    void aScriptStopsAtItsFirstFailureAndNamesItsLine(@TempDir Path directory) throws IOException {
        Path script = Files.writeString(
                directory.resolve("script.sql"),
                "\uFEFFSELECT 1 AS one;\r\n\r\nSELECT oops;\r\nSELECT 3 AS three;\r\n");

        Run run = run("sql", "--format", "csv", "-f", script.toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("one\n1\n");
        assertThat(run.err())
                .startsWith("[UNRESOLVED_COLUMN]")
                .contains("line 3, column 8")
                .doesNotContain("\tat ");
    }

    @Test
    void aWarehouseKeepsTablesBetweenRuns(@TempDir Path directory) {
        String warehouse = directory.resolve("warehouse").toString();
        try (Session session = Troupe.builder().open()) {
            session.range(5).write().orc(directory.resolve("five").toString());
        }
        run(
                "sql",
                "--warehouse",
                warehouse,
                "-e",
                "CREATE TABLE five USING orc LOCATION '" + directory.resolve("five") + "'");

        assertThat(run("sql", "--warehouse", warehouse, "--format", "csv", "-e", "SELECT sum(id) AS total FROM five")
                        .out())
                .isEqualTo("total\n10\n");
    }

    @Test
    void mistakesOnTheCommandLineAreOneLine() {
        assertThat(run("sql", "-f", "no-such.sql").err())
                .contains("PATH_NOT_FOUND", "no-such.sql")
                .hasLineCount(1);
        assertThat(run("sql", "--conf", "troupe.node=3", "-e", "SELECT 1").err())
                .contains("`troupe.nodes`")
                .hasLineCount(1);
    }

    private static Run run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(arguments, new PrintWriter(out), new PrintWriter(err));
        return new Run(status, out.toString(), err.toString());
    }
}
