package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a file's columns become the ones that a scan asks for. */
class SchemaTest {
    private final Scans scans = new Scans(1 << 20);

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        scans.close();
    }

    @Test
    void matchesNamesInAnyCaseAndFillsInMissingColumns() {
        FileIdentity file = write("Day:int", List.of(1L, 2L));

        assertThat(scans.read(file, "dAY", Primitive.INT)).containsExactly(1L, 2L);
        assertThat(scans.read(file, "other", Primitive.STRING)).containsExactly(null, null);
        assertThat(scans.read(file, new StructField("other", Primitive.STRING), Domain.NOT_NULL))
                .isEmpty();
    }

    @Test
    void widensNumbers() {
        FileIdentity file = write(
                "a:tinyint,b:float,c:decimal(5,2)",
                List.of(-7L),
                List.of((double) 0.1f),
                List.of(new BigDecimal("-999.90")));

        assertThat(scans.read(file, "a", Primitive.BIGINT)).containsExactly(-7L);
        assertThat(scans.read(file, "b", Primitive.DOUBLE)).containsExactly((double) 0.1f);
        for (DecimalType type : List.of(
                new DecimalType(5, 2), new DecimalType(8, 4), new DecimalType(25, 18), new DecimalType(38, 35))) {
            assertThat(scans.read(file, "c", type)).containsExactly(new BigDecimal("-999.90").setScale(type.scale()));
        }
    }

    @Test
    void roundsDecimalsThatHaveMoreDigitsThanTheirColumn() {
        // orc-core writes such values only in columns of more than 18 digits: its statistics fail on them in the
        // others.
        FileIdentity file = write(
                "a:decimal(25,2)",
                List.of(new BigDecimal("1.005"), new BigDecimal("-1.005"), new BigDecimal("1.0049")));

        assertThat(scans.read(file, 0))
                .containsExactly(new BigDecimal("1.01"), new BigDecimal("-1.01"), new BigDecimal("1.00"));
    }

    @Test
    void refusesEveryOtherChangeOfType() {
        FileIdentity file =
                write("a:bigint,b:decimal(5,2),c:double", List.of(1L), List.of(BigDecimal.ONE), List.of(1.0));

        for (StructField field : List.of(
                new StructField("a", Primitive.INT),
                new StructField("a", Primitive.DOUBLE),
                new StructField("a", Primitive.STRING),
                new StructField("b", new DecimalType(5, 3)),
                new StructField("b", new DecimalType(9, 1)),
                new StructField("c", Primitive.FLOAT))) {
            assertThatThrownBy(() -> scans.read(file, field, Domain.ALL))
                    .hasMessageContainingAll(
                            "FAILED_READ_FILE",
                            file.path(),
                            "`" + field.name() + "`",
                            field.dataType().sql());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void padsCharByCharacters(boolean dictionaries) {
        List<Bytes> values = strings("é", "", "a b", "abcd");
        FileIdentity file = new ReferenceWriter("a:char(4),b:string")
                .dictionaries(dictionaries)
                .write(directory.resolve("f"), values, values);

        assertThat(scans.format.summary(file).schema().types())
                .containsExactly(new CharType(4, false), Primitive.STRING);
        assertThat(scans.read(file, 0)).isEqualTo(strings("é   ", "    ", "a b ", "abcd"));
        assertThat(scans.read(file, "a", Primitive.STRING)).isEqualTo(values);
        assertThat(scans.read(file, "b", new CharType(3, false))).isEqualTo(strings("é  ", "   ", "a b", "abcd"));
    }

    @Test
    void knowsTheTypesThatSparkStoresAsIntegers() {
        String key = "spark.sql.catalyst.type";
        TypeDescription schema = TypeDescription.createStruct()
                .addField("a", TypeDescription.createLong().setAttribute(key, "timestamp_ntz"))
                .addField("b", TypeDescription.createInt().setAttribute(key, "interval year to month"))
                .addField("c", TypeDescription.createLong().setAttribute(key, "interval hour"))
                .addField("d", TypeDescription.createInt().setAttribute(key, "int"));
        FileIdentity file = new ReferenceWriter(schema).write(directory.resolve("f"), List.of());

        assertThat(scans.format.summary(file).schema().types())
                .containsExactly(
                        Primitive.TIMESTAMP_NTZ,
                        IntervalType.YEAR_TO_MONTH,
                        new IntervalType(IntervalType.Unit.HOUR, IntervalType.Unit.HOUR),
                        Primitive.INT);
        assertThat(scans.read(file, 0)).isEmpty();
    }

    @Test
    void matchesTheFieldsOfStructsByName() {
        FileIdentity file = write(
                "tags:array<struct<x:int,y:string,z:int>>",
                Arrays.asList(List.of(List.of(1L, Bytes.of("a"), 2L)), null));

        assertThat(scans.read(file, "tags", DataType.fromDDL("array<struct<Z: bigint, added: date, x: int>>")))
                .containsExactly(List.of(Arrays.asList(2L, null, 1L)), null);
        assertThatThrownBy(() -> scans.read(file, "tags", DataType.fromDDL("array<struct<y: int>>")))
                .hasMessageContainingAll("FAILED_READ_FILE", "`tags`", file.path());
    }

    @Test
    void readsArraysThatAreLongerThanAnyBatch() {
        List<?> rows = List.of(List.of(1L), Scans.numbers(0, 300_000), List.of());
        assertThat(scans.read(write("a:array<bigint>", rows), 0)).isEqualTo(rows);
    }

    @Test
    void refusesNamesThatItCannotMatch() {
        assertThatThrownBy(() -> scans.read(write("a:int,A:int", List.of(1L), List.of(2L)), "a", Primitive.INT))
                .hasMessageContaining("2 columns named `a`");

        FileIdentity unnamed = new ReferenceWriter("_col0:int").write(directory.resolve("unnamed"), List.of(1L));
        assertThatThrownBy(() -> scans.read(unnamed, "a", Primitive.INT)).hasMessageContaining("no names but _col0");
        assertThat(scans.read(unnamed, 0)).containsExactly(1L);
    }

    private FileIdentity write(String fields, List<?>... columns) {
        return new ReferenceWriter(fields).write(directory.resolve("f"), columns);
    }

    private static List<Bytes> strings(String... texts) {
        return Stream.of(texts).map(Bytes::of).toList();
    }
}
