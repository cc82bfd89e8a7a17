package dev.troupe.conformance;

import static dev.troupe.functions.aggregate;
import static dev.troupe.functions.col;
import static dev.troupe.functions.explode;
import static dev.troupe.functions.lit;
import static dev.troupe.functions.posexplode;
import static dev.troupe.functions.transform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.Column;
import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.RowFactory;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.text.RowText;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Arrays, maps and structs on their way between a program and the engine. */
@Isolated
class NestedValuesTest {
    record Part(String name, int lines) {}

    record Play(int id, List<Part> parts, Map<String, Long> runs) {}

    private static final StructType SCHEMA =
            StructType.fromDDL("id INT, parts ARRAY<STRUCT<name: STRING, lines: INT>>, runs MAP<STRING, BIGINT>");
    private static final List<Play> PLAYS = List.of(
            new Play(1, List.of(new Part("Lear", 7), new Part("Fool", 3)), Map.of("Globe", 40L)),
            new Play(2, List.of(), Map.of()));

    private static Session troupe;
    private static DataFrame plays;

    @BeforeAll
    static void open() {
        troupe = Troupe.builder().open();
        plays = troupe.createDataFrame(
                PLAYS.stream()
                        .map(play -> RowFactory.create(play.id(), play.parts(), play.runs()))
                        .toList(),
                SCHEMA);
    }

    @AfterAll
    static void close() {
        troupe.close();
    }

    @Test
    void comeBackFromOrcAsRecords(@TempDir Path directory) {
        String path = directory.resolve("plays").toString();
        plays.write().orc(path);

        assertThat(troupe.read().orc(path).schema().types()).isEqualTo(SCHEMA.types());
        assertThat(troupe.read().orc(path).orderBy("id").collectAs(Play.class)).isEqualTo(PLAYS);
    }

    @Test
    void keepTheirInstantsWhateverTheZoneOfTheWriter(@TempDir Path directory) {
        List<Instant> instants = Stream.of(
                        "1500-03-01T01:02:03.456789Z",
                        "1960-01-01T00:00:00.25Z",
                        "2024-11-03T08:30:00Z",
                        "2024-11-03T09:30:00Z")
                .map(Instant::parse)
                .toList();
        TimeZone usual = TimeZone.getDefault();
        String path = directory.resolve("times").toString();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        try {
            troupe.range(1)
                    .select(lit(instants).as("times"), lit(instants.getLast()).as("last"))
                    .write()
                    .orc(path);
        } finally {
            TimeZone.setDefault(usual);
        }

        assertThat(troupe.read()
                        .orc(path)
                        .where(col("last").equalTo(instants.getLast()))
                        .first()
                        .getList(0))
                .isEqualTo(instants);
    }

    @Test
    void takeJavaLambdas() {
        Column lines = col("parts").getField("lines");
        Row row = plays.where("id = 1")
                .select(
                        transform(lines, x -> transform(lines, y -> x.minus(y))),
                        aggregate(lines, col("id"), Column::plus),
                        col("runs").getItem("Globe"))
                .first();

        assertThat(row).isEqualTo(RowFactory.create(List.of(List.of(0, 4), List.of(-4, 0)), 11, 40L));
    }

    @Test
    void explodeIntoStructsThatCanBeEdited() {
        DataFrame parts = plays.withColumn("part", explode(col("parts")))
                .select(col("part").withField("act", lit(1)).dropFields("lines").as("part"))
                .orderBy("part.name");

        assertThat(parts.schema().toDDL()).isEqualTo("part STRUCT<name: STRING, act: INT>");
        assertThat(parts.first().getStruct(0)).isEqualTo(RowFactory.create("Fool", 1));
        assertThat(plays.select(posexplode(col("runs")).as(new String[] {"i", "stage", "nights"}))
                        .columns())
                .containsExactly("i", "stage", "nights");
    }

    @Test
    void showAsInSpark() {
        assertThat(RowText.shown(plays.where("id = 1").first(), ZoneOffset.UTC))
                .containsExactly("1", "[{Lear, 7}, {Fool, 3}]", "{Globe -> 40}");
    }

    @Test
    void areCheckedAgainstTheirType() {
        assertThatThrownBy(() -> troupe.createDataFrame(
                        List.of(RowFactory.create(1, List.of(RowFactory.create("Lear", "many")), null)), SCHEMA))
                .hasMessageContainingAll("DATATYPE_MISMATCH", "`lines`");
    }

    @Test
    void areArraysAndStructsInJdbc(@TempDir Path directory) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:troupe:" + directory);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT array(1, NULL), struct('a' AS x), map(1, 'b')")) {
            assertThat(rows.next()).isTrue();
            Array array = rows.getArray(1);
            assertThat((Object[]) array.getArray()).containsExactly(1, null);
            assertThat(((Struct) rows.getObject(2)).getAttributes()).containsExactly("a");
            assertThat(rows.getString(3)).isEqualTo("{1:\"b\"}");
        }
    }
}
