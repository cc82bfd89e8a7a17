package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.troupe.DataFrame;
import dev.troupe.DataFrameReader;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV and JSON as people save them. */
class TextFilesTest {
    private static final String ROWS = "[[1,a b,2024-03-04], [2,null,null]]";

    @AutoClose
    private static final Session TROUPE = Troupe.builder()
            .config(Setting.TIME_ZONE.key(), "America/Los_Angeles")
            .open();

    @TempDir
    private Path root;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,day\n1,a b,2024-03-04\n2,,\n",
                "\uFEFFid,name,day\r\n1,a b,2024-03-04\r\n2,,",
                "id,name,day\r1,a b,2024-03-04\r2,,\r",
                "id;name;day\n1;a b;2024-03-04\n2;;\n",
                "sep=;\nid;name;day\n1;a b;2024-03-04\n2;;\n",
                "id\tname\tday\n1\ta b\t2024-03-04\n2\t\t\n",
                "\nid,name,day\n\n1,a b,2024-03-04\n  \n2,,\n\n\n",
                "id,name,day,\n1,a b,2024-03-04,\n2,,,\n",
                "Sales\nid,name,day\n1,a b,2024-03-04\n2,,\n",
                "Sales, by day\n\nid;name;day\n1;a b;2024-03-04\n2;;\n",
                "Sales,,\n,,\nid,name,day\n1,a b,2024-03-04\n2,,\n",
                " ID , Name,DAY \n 1 ,a b, 2024-03-04\n2,, \n",
                "\"day\",\"id\",\"name\"\n\"2024-03-04\",\"1\",\"a b\"\n\"\",2,\n",
            })
    void untidyCsvReadsLikeClean(String text) throws IOException {
        String path = file(text);
        assertThat(csv().option("inferSchema", true)
                        .csv(path)
                        .select("id", "name", "day")
                        .collectAsList())
                .hasToString(ROWS);
        assertThat(csv().csv(path).schema().size()).isEqualTo(3);
        assertThat(csv().schema("id INT, name STRING, day DATE").csv(path).collectAsList())
                .hasToString(ROWS);
    }

    @Test
    void whatIsAmbiguousStaysTextUntilAnOptionSettlesIt() throws IOException {
        String path = file("zip,day,amount,phone\n01234,03/04/2024,\"1,234\",+4930123\n");
        assertThat(csv().option("inferSchema", true).csv(path).schema().types()).containsOnly(Primitive.STRING);
        assertThat(csv().options(Map.of("inferSchema", true, "dateFormat", "dd/MM/yyyy", "locale", "de-DE"))
                        .csv(path)
                        .collectAsList())
                .hasToString("[[01234,2024-04-03,1.234,+4930123]]");
    }

    @Test
    void anOptionSaysWhichOfTwoHeaderRowsHoldsTheNames() throws IOException {
        String path = file("Person,,Sales,\nid,name,q1,q2\n1,a,2,3\n");
        assertThatThrownBy(() -> csv().csv(path).count())
                .hasMessageContainingAll("line 1", "skipRows", "0 for the first, 1 for the second");
        assertThat(csv().option("skipRows", 1).csv(path).select("q2").collectAsList())
                .hasToString("[[3]]");
        assertThat(csv().option("skipRows", 0).csv(path).count()).isEqualTo(2);
    }

    @Test
    void aNumberWithAUnitIsNoDouble() throws IOException {
        assertThat(TROUPE.read()
                        .schema("x DOUBLE")
                        .option("mode", "permissive")
                        .csv(file("5d\n70F \n-inf\nNaN\n1e2\n"))
                        .collectAsList())
                .hasToString("[[null], [null], [-Infinity], [NaN], [100.0]]");
    }

    @Test
    void readsOtherEncodingsAndEscapes() throws IOException {
        // In GBK the second byte of this character is a backslash.
        Path path = Files.writeString(root.resolve("gbk.csv"), "a|b\n\"淺\"|\"x\\\"y\\\\\"\n", Charset.forName("GBK"));
        assertThatThrownBy(() -> csv().csv(path.toString()).collectAsList())
                .hasMessageContainingAll("gbk.csv, line 2", "encoding");
        assertThat(csv().option("encoding", "GBK")
                        .option("escape", "\\")
                        .csv(path.toString())
                        .collectAsList())
                .hasToString("[[淺,x\"y\\]]");
    }

    static Stream<Arguments> malformed() {
        return Stream.of(
                arguments("csv", "n,d\n1,\n\"\n\",\nx,\n", "line 5, column 1 (`n`): 'x' is not a valid INT"),
                arguments(
                        "csv",
                        "n,d\n1,45292\n",
                        "line 2, column 2 (`d`): '45292' is not a valid DATE. The option dateFormat"),
                arguments("csv", "n,d\n1,2024-01-01 09:30\n1,2024-01-01 to 2024-02-01\n", "line 3, column 2 (`d`)"),
                arguments("json", "// first\n{}", "line 1, column 1: a comment is not JSON. The option allowComments"),
                arguments("csv", "n,d\n1,\n2\n", "line 3, column 2: it has 1 field,"),
                arguments("csv", "n,d\n1,,3\n", "line 2, column 3: it has 3 fields"),
                arguments("csv", "n,d\n1,\n2,\"open\n", "line 3: a quote is never closed"),
                arguments("csv", "n,d\n1,\"a\"b\n", "line 2, column 2: text follows a closing quote"),
                arguments("csv", "d,other\n,1\n", "line 1: its header has the columns [d, other]"),
                arguments("json", "{\"n\":1}\n\n{\"n\":1.5}\n", "line 3, column `n`: '1.5' is not a valid INT"),
                arguments("json", "{\"n\":1}\r\n{\"n\" 2}\n", "line 2, column 6"),
                arguments("json", "{\n\"n\":1}\n", "multiLine"),
                arguments("json", "{\"n\":1,\"N\":2}\n", "twice"),
                arguments("json", "7\n", "must be an object"),
                arguments("json", "{\"x\":" + "[".repeat(300), "nesting depth"));
    }

    @ParameterizedTest
    @MethodSource("malformed")
    void aMalformedRowFailsWhateverIsSelected(String format, String text, String message) throws IOException {
        String path = file(text);
        DataFrameReader reader =
                (format.equals("csv") ? csv() : TROUPE.read()).format(format).schema("n INT, d DATE");
        assertThatThrownBy(() -> reader.load(path).count())
                .isInstanceOf(TroupeException.class)
                .hasMessageContainingAll(path, message);
    }

    @Test
    void halfACharacterIsNeverAQuestionMark() throws IOException {
        String path = file("{\"s\":\"\\ud83d\\ude00\"}\n{\"s\":[\"\\ude00\"]}\n{\"s\":\"cut \\ud83d\"}\n");
        DataFrameReader reader = TROUPE.read().schema("s STRING");
        assertThatThrownBy(() -> reader.json(path).count())
                .hasMessageContaining("line 3, column `s`: \\ud83d is half of a character");
        assertThat(reader.option("mode", "permissive").json(path).collectAsList())
                .hasToString("[[😀], [[\"\\ude00\"]], [null]]");
    }

    @Test
    void anEmptyFileHasNoSchema() throws IOException {
        String path = file("");
        assertThatThrownBy(() -> csv().csv(path).count()).hasMessageContaining("Empty files do not count");
    }

    @Test
    void aModeKeepsOrDropsMalformedRows() throws IOException {
        String path = file("{\"n\":1,\"a\":[1]}\n{\"a\":[2,3],\"n\":\n{\"n\":\"x\",\"a\":[4]}\n{\"n\":5}\n");
        DataFrameReader reader = TROUPE.read().schema("n INT, a ARRAY<INT>");
        assertThat(reader.option("mode", "permissive")
                        .json(path)
                        .selectExpr("n", "a[0]")
                        .collectAsList())
                .hasToString("[[1,1], [null,null], [null,4], [5,null]]");
        assertThat(reader.option("mode", "dropMalformed").json(path).select("n").collectAsList())
                .hasToString("[[1], [5]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF{\"b\":{\"x\":[1]}}\r\n\r\n{\"A\":1, \"b\":{\"X\":[2.5]}}",
                "[\n {\"b\": {\n\"x\": [1]}},\n {\"A\": 1, \"b\": {\"X\": [2.5]}}\n]\n"
            })
    void infersNestedJson(String text) throws IOException {
        DataFrame rows = TROUPE.read().option("multiLine", text.startsWith("[")).json(file(text));
        assertThat(rows.schema().types()).containsExactly(Primitive.BIGINT, StructType.fromDDL("X ARRAY<DOUBLE>"));
        assertThat(rows.selectExpr("a", "b.x[0]").collectAsList()).hasToString("[[null,1.0], [1,2.5]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void valuesSurviveARoundTrip(String format) {
        DataFrame rows = TROUPE.sql(
                """
SELECT *, -0.0D AS zero, double('NaN') AS nan, 12345678901234567890.123BD AS wide, true AS flag, DATE '0001-02-03' AS day,
TIMESTAMP '2024-11-03 01:30:00.000001-08:00' AS at, TIMESTAMP_NTZ '1800-01-01 00:00:00' AS wall, INTERVAL '1 02:03:04.5' DAY TO SECOND AS span%s
FROM VALUES (''), (NULL), (' a '), ('"'), ('a,b;c'), ('x\\r\\ny'), ('\\\\'), ('=1'), ('é😀') AS t(s)""".formatted(format.equals("json") ? ", array(named_struct('m', map(1, s)), NULL) AS nested" : ""));
        for (DataFrame written : List.of(rows, rows.select("s"))) {
            String path = root.resolve("t").toString();
            written.write()
                    .format(format)
                    .mode("overwrite")
                    .option("compression", "gzip")
                    .save(path);
            assertThat(TROUPE.read()
                            .format(format)
                            .schema(written.schema())
                            .load(path)
                            .collectAsList())
                    .isEqualTo(written.collectAsList());
        }
    }

    @Test
    void aSeparatorInDoubtIsAnErrorButNeverInOurOwnFiles() throws IOException {
        String decimals = file("1,5;2\n3,5;4\n");
        assertThatThrownBy(() -> TROUPE.read().csv(decimals).count()).hasMessageContaining("The option sep says which");

        String path = root.resolve("t").toString();
        TROUPE.sql("VALUES (1, '5;2'), (3, '5;4')").write().csv(path);
        assertThat(TROUPE.read().csv(path).collectAsList()).hasToString("[[1,5;2], [3,5;4]]");
    }

    @Test
    void theDialectForExcelKeepsFormulasAsText() {
        Path file = root.resolve("out.csv");
        TROUPE.sql("SELECT '=1+1' AS `@a`, -5 AS b")
                .write()
                .format("csv")
                .options(Map.of("dialect", "excel", "header", true))
                .saveAsFile(file.toString());
        assertThat(file).content(StandardCharsets.UTF_8).isEqualTo("\uFEFF\"'@a\",b\r\n\"'=1+1\",-5\r\n");
    }

    @Test
    void cutsALargeFileOnlyBetweenRecords() throws IOException {
        int rows = 60_000;
        String value = "1,\"\"lookalike\"\"\r\n".repeat(9);
        String body = IntStream.range(0, rows)
                .mapToObj(i -> i + ",\"" + value + "\"\r\n")
                .collect(Collectors.joining("", "n,s\r\n", ""));
        String path = file(body + "0.5,5\" pipe\r\n");
        try (Session cluster = Troupe.builder().nodes(2).open()) {
            DataFrame read = cluster.read()
                    .options(Map.of("header", true, "inferSchema", true))
                    .csv(path);
            assertThat(read.selectExpr("count(*)", "sum(n)", "count(DISTINCT s)")
                            .collectAsList())
                    .hasToString(List.of(List.of(rows + 1, rows * (rows - 1.0) / 2 + 0.5, 2))
                            .toString()
                            .replace(" ", ""));
        }
        assertThatThrownBy(() -> csv().schema("n INT, s STRING").csv(path).count())
                .hasMessageContaining("line " + (2 + 10 * rows) + ",");
    }

    /** The first split ends after 8 MiB, and {@code shift} moves that place through a line break and a character of two bytes. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5})
    void cutsJsonLinesAtAnyByte(int shift) throws IOException {
        int rows = 8_300;
        String body = " ".repeat(shift)
                + IntStream.range(0, rows)
                        .mapToObj(i -> "{\"n\":%4d,\"s\":\"%sé\"}\r\n".formatted(i, "x".repeat(1003)))
                        .collect(Collectors.joining());
        assertThat(TROUPE.read()
                        .json(file(body))
                        .selectExpr("count(*)", "sum(n)", "count(DISTINCT s)")
                        .collectAsList())
                .hasToString("[[%d,%d,1]]".formatted(rows, rows * (rows - 1) / 2));
        String broken = file(body + "{\"s\":\"\\q\"}");
        assertThatThrownBy(() ->
                        TROUPE.read().schema("n INT, s STRING").json(broken).count())
                .hasMessageContaining("line " + (rows + 1) + ",");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TINYINT",
                "INT",
                "BIGINT",
                "DECIMAL(4,2)",
                "DECIMAL(18,0)",
                "DECIMAL(18,17)",
                "DECIMAL(2,2)",
                "DATE"
            })
    void readsNumbersAndDatesAsACastDoes(String type) throws IOException {
        String texts = type.equals("DATE")
                ? "2024-02-29 2023-02-29 1900-02-29 1900-01-01 1899-12-31 2099-12-31 2100-01-01 2024-13-01 2024-00-10 2024-04-31 2024-04-00 2024-4-3 20x4-01-01 x024-01-01"
                : "0 -0 7 -7 +7 007 127 128 -128 -129 2147483648 999999999999999999 9223372036854775807 -9223372036854775808 18446744073709551617 1. .5 -.5 0.99 1.5 -1.25 1.255 99.99 99.995 100 1e1 - 1-1 1.2.3 1.x";
        String path = file(Arrays.stream(texts.split(" "))
                .map(text -> text + "," + text + "\n,\n")
                .collect(Collectors.joining()));
        DataFrame rows = TROUPE.read()
                .schema("text STRING, value " + type)
                .option("mode", "permissive")
                .csv(path);
        assertThat(rows.select("value").collectAsList())
                .isEqualTo(rows.selectExpr("try_cast(text AS " + type + ")").collectAsList());
    }

    @Test
    void refusesWhatIsPastALimitOrCorrupt() throws IOException {
        assertThatThrownBy(() -> TROUPE.read().csv(file("a,".repeat(30_000))).count())
                .hasMessageContaining("more than 20480 columns");
        Path broken = Files.writeString(root.resolve("a.csv.gz"), "not gzip");
        assertThatThrownBy(() -> TROUPE.read().csv(broken.toString()).count())
                .hasMessageContainingAll("a.csv.gz", "corrupt");
    }

    private static DataFrameReader csv() {
        return TROUPE.read().option("header", true);
    }

    private String file(String text) throws IOException {
        return Files.writeString(root.resolve("data"), text).toString();
    }
}
