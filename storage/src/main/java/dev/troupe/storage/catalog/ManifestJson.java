package dev.troupe.storage.catalog;

import com.typesafe.config.Config;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ValueText;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.syntax.TableDefinition.ColumnDefinition;
import dev.troupe.syntax.TableDefinition.Layout;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.syntax.TableDefinition.Trust;
import dev.troupe.types.StructField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@link Manifest} as JSON. */
final class ManifestJson {
    private ManifestJson() {}

    static byte[] write(Manifest manifest, Warehouse warehouse) {
        TableDefinition table = manifest.definition();
        Map<String, Object> json = new HashMap<>();
        json.put("id", manifest.id());
        json.put("dataVersion", manifest.dataVersion());
        json.put("columns", table.columns().stream().map(ManifestJson::write).toList());
        json.put("format", table.format());
        json.put("options", table.options());
        json.put("partitionColumns", table.partitionColumns());
        json.put("layout", write(table.layout()));
        json.put("constraints", table.keys().stream().map(ManifestJson::write).toList());
        json.put("properties", table.properties());
        json.put(
                "files",
                manifest.files().stream()
                        .map(file -> write(file, table.partitionColumns(), warehouse))
                        .toList());
        if (table.location() != null) {
            json.put("location", table.location());
        }
        if (manifest.sketches() instanceof Manifest.Sketches(String path, String fingerprint)) {
            json.put("sketches", Map.of("path", path, "fingerprint", fingerprint));
        }
        return Json.write(json);
    }

    static Manifest read(Config json, Warehouse warehouse) {
        TableDefinition table = new TableDefinition(
                json.getConfigList("columns").stream().map(ManifestJson::column).toList(),
                json.getString("format"),
                Json.optional(json, "location"),
                Json.strings(json, "options"),
                json.getStringList("partitionColumns"),
                layout(json.getConfig("layout")),
                json.getConfigList("constraints").stream()
                        .map(ManifestJson::key)
                        .toList(),
                Json.strings(json, "properties"));
        List<StructField> partitionColumns = ColumnNames.fields(table.schema(), table.partitionColumns());
        return new Manifest(
                json.getString("id"),
                json.getLong("dataVersion"),
                table,
                json.getConfigList("files").stream()
                        .map(file -> file(file, partitionColumns, warehouse))
                        .toList(),
                json.hasPath("sketches")
                        ? new Manifest.Sketches(json.getString("sketches.path"), json.getString("sketches.fingerprint"))
                        : null);
    }

    private static Map<String, Object> write(ColumnDefinition column) {
        Map<String, Object> json = new HashMap<>(TypeJson.write(column.field().dataType()));
        json.put("name", column.field().name());
        json.put("nullable", column.field().nullable());
        if (column.comment() != null) {
            json.put("comment", column.comment());
        }
        return json;
    }

    private static ColumnDefinition column(Config json) {
        return new ColumnDefinition(
                new StructField(json.getString("name"), TypeJson.read(json), json.getBoolean("nullable")),
                Json.optional(json, "comment"));
    }

    private static Map<String, Object> write(Layout layout) {
        return switch (layout) {
            case Layout.None _ -> Map.of("kind", "none");
            case Layout.Replicated _ -> Map.of("kind", "replicated");
            case Layout.Hash hash ->
                Map.of(
                        "kind",
                        "hash",
                        "columns",
                        hash.columns(),
                        "buckets",
                        hash.buckets(),
                        "sortColumns",
                        hash.sortColumns());
        };
    }

    private static Layout layout(Config json) {
        return switch (json.getString("kind")) {
            case "none" -> new Layout.None();
            case "replicated" -> new Layout.Replicated();
            case "hash" ->
                new Layout.Hash(
                        json.getStringList("columns"), json.getInt("buckets"), json.getStringList("sortColumns"));
            case String other -> throw new IllegalArgumentException("No layout is of the kind " + other);
        };
    }

    private static Map<String, Object> write(TableKey key) {
        Map<String, Object> json = new HashMap<>(Map.of(
                "name",
                key.name(),
                "columns",
                key.columns(),
                "trust",
                key.trust().name()));
        json.putAll(
                switch (key) {
                    case TableKey.Unique unique -> Map.of("primary", unique.primary());
                    case TableKey.Foreign foreign ->
                        Map.of("parent", foreign.parent(), "parentColumns", foreign.parentColumns());
                });
        return json;
    }

    private static TableKey key(Config json) {
        String name = json.getString("name");
        List<String> columns = json.getStringList("columns");
        Trust trust = json.getEnum(Trust.class, "trust");
        return json.hasPath("parent")
                ? new TableKey.Foreign(
                        name, columns, json.getStringList("parent"), json.getStringList("parentColumns"), trust)
                : new TableKey.Unique(name, columns, json.getBoolean("primary"), trust);
    }

    private static Map<String, Object> write(DataFile file, List<String> partitionColumns, Warehouse warehouse) {
        Map<String, String> partition = new HashMap<>();
        for (int i = 0; i < partitionColumns.size(); i++) {
            Object value = file.partition().get(i).value();
            if (value != null) {
                partition.put(partitionColumns.get(i), ValueText.format(value));
            }
        }
        return Map.of(
                "path",
                warehouse.relative(file.identity().path()),
                "rows",
                file.rowCount(),
                "bytes",
                file.identity().length(),
                "partition",
                partition,
                "bucket",
                file.bucket());
    }

    private static DataFile file(Config json, List<StructField> partitionColumns, Warehouse warehouse) {
        Map<String, String> texts = Json.strings(json, "partition");
        List<Literal> partition = partitionColumns.stream()
                .map(column -> {
                    String text = texts.get(column.name());
                    return new Literal(
                            text == null ? null : ValueText.parse(text, column.dataType()), column.dataType());
                })
                .toList();
        return new DataFile(
                FileIdentity.immutable(warehouse.absolute(json.getString("path")), json.getLong("bytes")),
                json.getLong("rows"),
                partition,
                json.getInt("bucket"));
    }
}
