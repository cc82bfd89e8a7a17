package dev.troupe.conformance.golden;

import static dev.troupe.functions.col;

import dev.troupe.Column;
import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.RowFactory;
import dev.troupe.Session;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables that Spark's suite makes before it runs a file. Each is made only for a file that names it. */
final class Fixtures {
    private static final String WISCONSIN =
            "unique1 int, unique2 int, two int, four int, ten int, twenty int, hundred int, thousand int, twothousand int, fivethous int, tenthous int, odd int, even int, stringu1 string, stringu2 string, string4 string";

    private static final Map<String, Function<Session, DataFrame>> TABLES = Map.of(
            "testdata", session -> session.sql("SELECT int(id) AS key, string(id) AS value FROM range(1, 101)"),
            "arraydata", session -> session.sql("""
        SELECT * FROM VALUES (array(1, 2, 3), array(array(1, 2, 3))), (array(2, 3, 4), array(array(2, 3, 4)))
        AS t(arraycol, nestedarraycol)"""),
            "mapdata", session -> session.sql("""
        SELECT * FROM VALUES (map(1, 'a1', 2, 'b1', 3, 'c1', 4, 'd1', 5, 'e1')), (map(1, 'a2', 2, 'b2', 3, 'c2', 4, 'd2')),
        (map(1, 'a3', 2, 'b3', 3, 'c3')), (map(1, 'a4', 2, 'b4')), (map(1, 'a5')) AS t(mapcol)"""),
            "aggtest", session -> tabSeparated(session, "agg.data", "a int, b float"),
            "onek", session -> tabSeparated(session, "onek.data", WISCONSIN),
            "tenk1", session -> tabSeparated(session, "tenk.data", WISCONSIN));

    private Fixtures() {}

    /** Makes the tables that a statement names, unless it defines them or {@code known} has them already. */
    static void supply(String sql, Session session, Set<String> known) {
        String text = sql.toLowerCase(Locale.ROOT);
        TABLES.forEach((name, rows) -> {
            if (text.contains(name)
                    && Pattern.compile("\\b" + name + "\\b").matcher(text).find()
                    && known.add(name)
                    && !Pattern.compile("view\\s+" + name + "\\b").matcher(text).find()) {
                rows.apply(session).write().saveAsTable(name);
            }
        });
    }

    private static DataFrame tabSeparated(Session session, String file, String columns) {
        List<String[]> fields = Stream.of(columns.split(", ", -1))
                .map(column -> column.split(" ", -1))
                .toList();
        List<Row> rows = GoldenFile.resource("test-data/postgresql/" + file)
                .lines()
                .map(line -> RowFactory.create((Object[]) line.split("\t", -1)))
                .toList();
        return session.createDataFrame(
                        rows,
                        new StructType(fields.stream()
                                .map(field -> new StructField(field[0], Primitive.STRING))
                                .toList()))
                .select(fields.stream()
                        .map(field -> col(field[0]).cast(field[1]).as(field[0]))
                        .toArray(Column[]::new));
    }
}
