package dev.troupe.storage.parquet.file;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValueFactory;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The schema that Spark notes in a footer as JSON. It alone tells intervals from the integers that they are stored as. */
public final class SparkSchema {
    public static final String FOOTER_KEY = "org.apache.spark.sql.parquet.row.metadata";

    static final String ELEMENT = "elementType";
    static final String KEY = "keyType";
    static final String VALUE = "valueType";

    private static final String INTERVAL = "interval ";

    private SparkSchema() {}

    public static String write(StructType schema) {
        return ConfigValueFactory.fromAnyRef(json(schema)).render(ConfigRenderOptions.concise());
    }

    /** The intervals of a noted schema, by their paths. */
    static Map<String, IntervalType> intervals(String text, ByteSource file) {
        Map<String, IntervalType> found = new HashMap<>();
        try {
            if (text.contains('"' + INTERVAL)) {
                collect(
                        ConfigFactory.parseString(
                                        text, ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON))
                                .root()
                                .unwrapped(),
                        "",
                        found);
            }
        } catch (ConfigException | TroupeException | StackOverflowError _) {
            throw file.corrupt("the schema that Spark noted is malformed");
        }
        return found;
    }

    /** The path of a struct's field, or of a part of a list or a map. The whole row has the empty path. */
    static String child(String path, String step) {
        return path + '\0' + step;
    }

    private static void collect(@Nullable Object type, String path, Map<String, IntervalType> found) {
        if (type instanceof String name
                && name.startsWith(INTERVAL)
                && DataType.fromDDL(name) instanceof IntervalType interval) {
            found.put(path, interval);
        } else if (type instanceof Map<?, ?> nested) {
            List.of(ELEMENT, KEY, VALUE).forEach(step -> collect(nested.get(step), child(path, step), found));
            for (Object field : nested.get("fields") instanceof List<?> fields ? fields : List.of()) {
                if (field instanceof Map<?, ?> parts) {
                    collect(parts.get("type"), child(path, String.valueOf(parts.get("name"))), found);
                }
            }
        }
    }

    private static Object json(DataType type) {
        return switch (type) {
            case StructType struct ->
                Map.of(
                        "type",
                        "struct",
                        "fields",
                        struct.fields().stream()
                                .map(field -> Map.of(
                                        "name",
                                        field.name(),
                                        "type",
                                        json(field.dataType()),
                                        "nullable",
                                        true,
                                        "metadata",
                                        Map.of()))
                                .toList());
            case ArrayType array -> Map.of("type", "array", ELEMENT, json(array.elementType()), "containsNull", true);
            case MapType map ->
                Map.of(
                        "type",
                        "map",
                        KEY,
                        json(map.keyType()),
                        VALUE,
                        json(map.valueType()),
                        "valueContainsNull",
                        true);
            case CharType _ -> "string";
            case Primitive.TINYINT -> "byte";
            case Primitive.SMALLINT -> "short";
            case Primitive.INT -> "integer";
            case Primitive.BIGINT -> "long";
            case Primitive _, DecimalType _, IntervalType _ -> type.sql().toLowerCase(Locale.ROOT);
        };
    }
}
