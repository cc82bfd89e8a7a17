package dev.troupe.storage.catalog;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValueFactory;
import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.storage.catalog.Manifest.Analysis;
import dev.troupe.storage.catalog.Manifest.Definition;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.ValueText;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The text of a manifest. */
final class ManifestJson {
    /** Goes up whenever an older reader would misunderstand a manifest. */
    private static final int FORMAT_VERSION = 1;

    private ManifestJson() {}

    static String write(Manifest manifest) {
        Map<String, Object> json = new HashMap<>();
        json.put("formatVersion", FORMAT_VERSION);
        switch (manifest) {
            case Manifest.Absent _ -> json.put("kind", "dropped");
            case Manifest.External(Definition table, Analysis analysis) -> {
                json.put("kind", "external");
                json.put("format", table.format());
                json.put("location", table.location());
                json.put("options", table.options());
                json.put(
                        "columns",
                        table.schema().fields().stream()
                                .map(column -> write(column, analysis))
                                .toList());
                if (analysis != null) {
                    json.put("analysis", Map.of("files", analysis.fingerprint(), "rowCount", analysis.rowCount()));
                }
            }
        }
        return ConfigValueFactory.fromMap(json)
                .render(ConfigRenderOptions.concise().setFormatted(true));
    }

    static Manifest read(String text, Path file) {
        try {
            Config json = ConfigFactory.parseString(
                    text, ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON));
            long version = json.getLong("formatVersion");
            if (version > FORMAT_VERSION) {
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FORMAT_VERSION,
                        "%s has format version %d, and this Troupe reads up to version %d. Use a newer one."
                                .formatted(file, version, FORMAT_VERSION));
            }
            return switch (json.getString("kind")) {
                case "dropped" -> Manifest.ABSENT;
                case "external" -> readExternal(json);
                case String other -> throw new IllegalArgumentException("No table is of the kind " + other);
            };
        } catch (ConfigException | IllegalArgumentException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_READ_FILE,
                    "The manifest " + file + " is damaged: " + e.getMessage(),
                    Origin.UNKNOWN,
                    e);
        }
    }

    private static Map<String, Object> write(StructField column, @Nullable Analysis analysis) {
        Map<String, Object> json = new HashMap<>(write(column.dataType()));
        json.put("name", column.name());
        json.put("nullable", column.nullable());
        ColumnStatistics statistics =
                analysis == null ? null : analysis.columns().get(column.name());
        if (statistics != null) {
            json.put("statistics", write(statistics));
        }
        return json;
    }

    private static Map<String, Object> write(DataType type) {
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

    private static Map<String, Object> write(ColumnStatistics statistics) {
        Map<String, Object> json = new HashMap<>();
        json.put("nullFraction", statistics.nullFraction());
        json.put("distinct", statistics.distinct());
        json.put("averageBytes", statistics.averageBytes());
        if (statistics.min() != null && statistics.max() != null) {
            json.put("min", ValueText.format(statistics.min()));
            json.put("max", ValueText.format(statistics.max()));
        }
        return json;
    }

    private static Manifest readExternal(Config json) {
        List<StructField> columns = new ArrayList<>();
        Map<String, ColumnStatistics> statistics = new HashMap<>();
        for (Config column : json.getConfigList("columns")) {
            StructField field =
                    new StructField(column.getString("name"), readType(column), column.getBoolean("nullable"));
            columns.add(field);
            if (column.hasPath("statistics")) {
                statistics.put(field.name(), readStatistics(column.getConfig("statistics"), field.dataType()));
            }
        }
        Map<String, String> options = new HashMap<>();
        json.getObject("options").forEach((key, value) -> options.put(key, String.valueOf(value.unwrapped())));
        return new Manifest.External(
                new Definition(new StructType(columns), json.getString("format"), json.getString("location"), options),
                json.hasPath("analysis")
                        ? new Analysis(json.getString("analysis.files"), json.getLong("analysis.rowCount"), statistics)
                        : null);
    }

    private static DataType readType(Config json) {
        return switch (json.getString("type")) {
            case "DECIMAL" -> new DecimalType(json.getInt("precision"), json.getInt("scale"));
            case "ARRAY" -> new ArrayType(readType(json.getConfig("element")));
            case "MAP" -> new MapType(readType(json.getConfig("key")), readType(json.getConfig("value")));
            case "STRUCT" ->
                new StructType(json.getConfigList("fields").stream()
                        .map(field -> new StructField(
                                field.getString("name"), readType(field.getConfig("of")), field.getBoolean("nullable")))
                        .toList());
            case "CHAR" -> new CharType(json.getInt("length"), false);
            case "VARCHAR" -> new CharType(json.getInt("length"), true);
            case "INTERVAL" ->
                new IntervalType(
                        json.getEnum(IntervalType.Unit.class, "from"), json.getEnum(IntervalType.Unit.class, "to"));
            default -> json.getEnum(Primitive.class, "type");
        };
    }

    private static ColumnStatistics readStatistics(Config json, DataType type) {
        boolean bounded = json.hasPath("min");
        return new ColumnStatistics(
                json.getDouble("nullFraction"),
                json.getDouble("distinct"),
                bounded ? ValueText.parse(json.getString("min"), type) : null,
                bounded ? ValueText.parse(json.getString("max"), type) : null,
                json.getDouble("averageBytes"));
    }
}
