package dev.troupe.conformance;

import static dev.troupe.conformance.ManagedTablesTest.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest {
    @AutoClose
    private static final Session SESSION = Troupe.builder().open();

    @TempDir
    private Path directory;

    @Test
    void loadsAFileInGbkIntoATableInGaussDbsDialect() throws IOException {
        Path file = Files.writeString(directory.resolve("orders.csv"), """
1,O,12.50,1995-03-14,"高斯, ""引号""
第二行"\r
2,F,7,1995-03-15,""\r
3,F,0.1,1995-03-16,\r
""", Charset.forName("GBK"));
        SESSION.sql("""
CREATE TABLE orders (o_orderkey bigint NOT NULL, o_orderstatus character(1) NOT NULL, o_totalprice numeric(15,2) NOT NULL,
o_orderdate date NOT NULL, o_comment character varying(12))WITH (orientation=row, compression=no) DISTRIBUTE BY HASH(o_orderkey)""");
        SESSION.sql("COPY ORDERS FROM '" + file + "' DELIMITER ',' QUOTE '\"' ESCAPE '\"' ENCODING 'GBK' CSV");

        assertThat(rows(SESSION, "SELECT * FROM orders ORDER BY 1"))
                .containsExactly(
                        "1|O|12.50|1995-03-14|高斯, \"引号\"\n第二行", "2|F|7.00|1995-03-15|", "3|F|0.10|1995-03-16|null");
        assertThat(rows(SESSION, "SELECT o_orderkey FROM orders WHERE o_orderdate < '1995-03-15'::date"))
                .containsExactly("1");
    }

    @Test
    void takesAListOfColumnsAndOptionsInParentheses() throws IOException {
        Path file = Files.writeString(directory.resolve("some.csv"), "word;number\nx;-\n-;2\n");
        SESSION.sql("CREATE TABLE listed (n INT, unlisted INT, s STRING)");
        SESSION.sql("COPY listed (s, n) FROM '" + file + "' WITH (FORMAT csv, HEADER, DELIMITER ';', NULL '-')");

        assertThat(rows(SESSION, "SELECT * FROM listed")).containsExactlyInAnyOrder("null|null|x", "2|null|null");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"three,c|amount", ",c|amount", "3,too long|code", "3|column 2"})
    void aBadRowNamesItsPlaceAndChangesNothing(String row, String column) throws IOException {
        Path file = Files.writeString(directory.resolve("bad.csv"), "1,a\n2,b\n" + row + "\n4,d\n");
        SESSION.sql("CREATE OR REPLACE TABLE strict (amount INT NOT NULL, code VARCHAR(2))");
        SESSION.sql("INSERT INTO strict VALUES (0, 'z')");

        assertThatThrownBy(() -> SESSION.sql("COPY strict FROM '" + file + "' CSV"))
                .isInstanceOf(TroupeException.class)
                .hasMessageContainingAll("bad.csv", "line 3", column);
        assertThat(rows(SESSION, "SELECT * FROM strict")).containsExactly("0|z");
    }

    /** Buckets and keys are worked out from the rows as they are written, so every format must give back just those. */
    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void aTableOfTextFilesKeepsItsValuesExactly(String format) {
        String values =
                "VALUES (1, ''), (2, NULL), (3, ' a '), (4, 'x\\ny\\r\\n'), (5, '\"\\\\,'), (6, '#'), (NULL, NULL) AS v(n, s)";
        SESSION.sql("CREATE OR REPLACE TABLE pairs USING " + format + " AS SELECT * FROM " + values);
        SESSION.sql("CREATE OR REPLACE TABLE single USING " + format
                + " DISTRIBUTE BY HASH(s) BUCKETS 2 AS SELECT s FROM " + values);

        assertThat(rows(SESSION, "SELECT * FROM pairs"))
                .containsExactlyInAnyOrderElementsOf(rows(SESSION, "SELECT * FROM " + values));
        assertThat(rows(SESSION, "SELECT * FROM single"))
                .containsExactlyInAnyOrderElementsOf(rows(SESSION, "SELECT s FROM " + values));
    }
}
