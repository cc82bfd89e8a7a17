package dev.troupe.storage.catalog;

import com.typesafe.config.Config;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.Map;

/** Types as manifests spell them. */
final class TypeJson {
    private TypeJson() {}

    static Map<String, Object> write(DataType type) {
        return switch (type) {
            case Primitive primitive -> Map.of("type", primitive.name());
            case ArrayType(DataType element) -> Map.of("type", "ARRAY", "element", write(element));
            case MapType(DataType key, DataType value) ->
                Map.of("type", "MAP", "key", write(key), "value", write(value));
            case StructType struct ->
                Map.of(
                        "type",
                        "STRUCT",
                        "fields",
                        struct.fields().stream()
                                .map(field -> Map.of(
                                        "name",
                                        field.name(),
                                        "nullable",
                                        field.nullable(),
                                        "of",
                                        write(field.dataType())))
                                .toList());
            case DecimalType(int precision, int scale) ->
                Map.of("type", "DECIMAL", "precision", precision, "scale", scale);
            case CharType(int length, boolean varying) ->
                Map.of("type", varying ? "VARCHAR" : "CHAR", "length", length);
            case IntervalType(var start, var end) -> Map.of("type", "INTERVAL", "from", start.name(), "to", end.name());
        };
    }

    static DataType read(Config json) {
        return switch (json.getString("type")) {
            case "DECIMAL" -> new DecimalType(json.getInt("precision"), json.getInt("scale"));
            case "ARRAY" -> new ArrayType(read(json.getConfig("element")));
            case "MAP" -> new MapType(read(json.getConfig("key")), read(json.getConfig("value")));
            case "STRUCT" ->
                new StructType(json.getConfigList("fields").stream()
                        .map(field -> new StructField(
                                field.getString("name"), read(field.getConfig("of")), field.getBoolean("nullable")))
                        .toList());
            case "CHAR" -> new CharType(json.getInt("length"), false);
            case "VARCHAR" -> new CharType(json.getInt("length"), true);
            case "INTERVAL" ->
                new IntervalType(
                        json.getEnum(IntervalType.Unit.class, "from"), json.getEnum(IntervalType.Unit.class, "to"));
            default -> json.getEnum(Primitive.class, "type");
        };
    }
}
