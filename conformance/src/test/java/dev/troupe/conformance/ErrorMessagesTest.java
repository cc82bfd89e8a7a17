package dev.troupe.conformance;

import static dev.troupe.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake gives one message that names its place, on any node, and leaves the session usable. */
@ParameterizedClass
@ValueSource(ints = {1, 2})
class ErrorMessagesTest {
    private static Session troupe;

    @Parameter
    int nodes;

    @BeforeParameterizedClassInvocation
    static void open(int nodes) {
        troupe = Troupe.builder().nodes(nodes).open();
        troupe.range(300_000).selectExpr("id", "DATE '2026-01-01' AS day").createTempView("t");
    }

    @AfterParameterizedClassInvocation
    static void close() {
        troupe.close();
    }

    @AfterEach
    void theSessionStillWorks() {
        assertThat(troupe.table("t").filter("id % 3 = 0").count()).isEqualTo(100_000);
    }

    @Test
    void syntaxError() {
        fails("SELECT id\nFROM t WHERE id = = 1", ErrorCode.PARSE_SYNTAX_ERROR, "line 2, column 19");
    }

    @Test
    void unknownColumn() {
        fails(
                "SELECT id, dya FROM t",
                ErrorCode.UNRESOLVED_COLUMN,
                "line 1, column 12",
                "`dya`",
                "Did you mean `day`?");
    }

    @Test
    void typeMismatch() {
        fails("SELECT day * true FROM t", ErrorCode.DATATYPE_MISMATCH, "line 1, column 8", "DATE", "BOOLEAN");
    }

    @Test
    void missingPath(@TempDir Path directory) {
        Path missing = directory.resolve("missing");
        fails("SELECT * FROM orc.`" + missing + "`", ErrorCode.PATH_NOT_FOUND, "line 1, column 15", missing.toString());
    }

    @Test
    void truncatedFile(@TempDir Path directory) throws IOException {
        troupe.range(10).write().mode("overwrite").orc(directory.toString());
        Path file;
        try (Stream<Path> files = Files.list(directory)) {
            file = files.filter(path -> path.toString().endsWith(".orc"))
                    .findFirst()
                    .orElseThrow();
        }
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length / 2));

        fails("SELECT * FROM orc.`" + directory + "`", ErrorCode.FAILED_READ_FILE, file.toString(), "truncated");
    }

    @Test
    void overflow() {
        fails(
                "SELECT max(id * 40000000000000) FROM t",
                ErrorCode.ARITHMETIC_OVERFLOW,
                "line 1, column 12",
                "40000000000000");
    }

    @Test
    void divisionByZero() {
        fails("SELECT sum(1 / (id - 299999)) FROM t", ErrorCode.DIVIDE_BY_ZERO, "line 1, column 12");
    }

    @Test
    void aDataFrameMistakeNamesTheCallThatMadeIt() {
        String here = "ErrorMessagesTest.java:";
        assertThatThrownBy(() -> troupe.table("t").select("dya")).hasMessageContainingAll("Did you mean `day`?", here);
        assertThatThrownBy(() -> troupe.table("t").select(col("id").divide(0)).collect())
                .hasMessageContainingAll("DIVIDE_BY_ZERO", here);
    }

    private static void fails(String sql, ErrorCode code, String... parts) {
        assertThatThrownBy(() -> troupe.sql(sql).collect())
                .isInstanceOfSatisfying(
                        TroupeException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code))
                .hasMessageContainingAll(parts);
    }
}
