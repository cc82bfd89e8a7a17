package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.text.JsonSyntax;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/**
 * The example files of the Apache ORC project give the rows that come with them. Run with {@code -Dorc.examples=DIR}, a
 * folder in which each {@code NAME.orc} has its rows as JSON lines in {@code NAME.jsn.gz}.
 */
@EnabledIfSystemProperty(named = "orc.examples", matches = ".+", disabledReason = "no folder of ORC examples was given")
class ExampleFilesTest {
    static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(Path.of(System.getProperty("orc.examples")))) {
            return all.filter(file -> file.toString().endsWith(".orc")).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void givesTheExpectedRows(Path path) throws IOException {
        List<Object> expected = new ArrayList<>();
        try (InputStream in = new GZIPInputStream(
                        Files.newInputStream(Path.of(path.toString().replaceFirst("orc$", "jsn.gz"))));
                JsonParser json = JsonSyntax.DEFAULT.createParser(ObjectReadContext.empty(), in)) {
            while (json.nextToken() != null) {
                expected.add(read(json));
            }
        }
        try (Scans scans = new Scans(1 << 24)) {
            FileIdentity file = Scans.identity(path);
            StructType schema = scans.format.summary(file).schema();
            for (int column = 0; column < schema.size(); column++) {
                StructField field = schema.field(column);
                List<Object> wanted = expected.stream()
                        .map(row -> value(
                                row instanceof Map<?, ?> fields ? fields.get(field.name()) : row, field.dataType()))
                        .toList();
                List<Object> found = scans.read(file, column);
                assertThat(found.size()).isEqualTo(wanted.size());
                for (int row = 0; row < found.size(); row++) {
                    assertThat(asPrinted(found.get(row), field.dataType()))
                            .as("%s, row %d", field.name(), row)
                            .isEqualTo(wanted.get(row));
                }
            }
        }
    }

    /** The expected rows have floats to 7 digits, doubles to 14, and the unsized decimals of Hive 0.11 cut after 6 places. */
    private static Object asPrinted(Object value, DataType type) {
        if (value instanceof BigDecimal number && type.equals(new DecimalType(38, 10))) {
            return number.setScale(6, RoundingMode.DOWN).setScale(10);
        }
        return value instanceof Double real
                ? new BigDecimal(real)
                        .round(new MathContext(type == Primitive.FLOAT ? 7 : 14, RoundingMode.HALF_EVEN))
                        .doubleValue()
                : value;
    }

    /** Maps, lists, and the text of everything else. */
    private static Object read(JsonParser json) {
        if (json.isExpectedStartObjectToken()) {
            Map<String, Object> fields = new HashMap<>();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                fields.put(name, read(json));
            }
            return fields;
        }
        if (json.isExpectedStartArrayToken()) {
            List<Object> elements = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(read(json));
            }
            return elements;
        }
        return json.currentToken() == JsonToken.VALUE_NULL ? null : json.getString();
    }

    /** The engine's form of what {@link #read} gave. Timestamps are written as the writer's clock showed them. */
    private static Object value(Object json, DataType type) {
        if (json == null) {
            return null;
        }
        String text = json.toString();
        return switch (type) {
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> value(
                                ((Map<?, ?>) json)
                                        .get(
                                                field.name().equals("key")
                                                                || field.name().equals("value")
                                                        ? entryName((Map<?, ?>) json, field.name())
                                                        : field.name()),
                                field.dataType()))
                        .toList();
            case ArrayType _, MapType _ ->
                ((List<?>) json)
                        .stream()
                                .map(element -> value(element, Lane.elementOf(type)))
                                .toList();
            case DecimalType decimal -> new BigDecimal(text).setScale(decimal.scale());
            case CharType(int length, boolean varying) ->
                Bytes.of(varying ? text : text + " ".repeat(length - text.length()));
            case Primitive.STRING -> Bytes.of(text);
            case Primitive.BINARY -> {
                ByteBuffer bytes = ByteBuffer.allocate(((List<?>) json).size());
                ((List<?>) json).forEach(each -> bytes.put((byte) Integer.parseInt(each.toString())));
                yield new Bytes(bytes.array());
            }
            case Primitive.BOOLEAN -> text.equals("true") ? 1L : 0L;
            case Primitive.FLOAT, Primitive.DOUBLE -> Double.parseDouble(text);
            case Primitive.DATE -> LocalDate.parse(text).toEpochDay();
            case Primitive.TIMESTAMP ->
                Values.fromExternal(
                        LocalDateTime.parse(text.replace(' ', 'T'))
                                .atZone(ZoneId.systemDefault())
                                .toInstant(),
                        type);
            default -> Long.valueOf(text);
        };
    }

    /** Some of the files spell the parts of a map's entry with an underscore in front. */
    private static String entryName(Map<?, ?> entry, String name) {
        return entry.containsKey(name) ? name : "_" + name;
    }
}
