package dev.troupe.storage.catalog;

import com.typesafe.config.Config;
import dev.troupe.storage.table.TableVersion;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A {@link Version} as JSON. */
final class VersionJson {
    private VersionJson() {}

    static byte[] write(Version version) {
        return Json.write(Map.of(
                "schemas", version.schemas(),
                "entries",
                        version.entries().entrySet().stream()
                                .map(entry -> write(entry.getKey(), entry.getValue()))
                                .toList(),
                "superseded", version.superseded(),
                "cleaned", version.cleaned()));
    }

    static Version read(long number, Config json) {
        SortedMap<TableName, Entry> entries = new TreeMap<>();
        json.getConfigList("entries").forEach(entry -> entries.put(name(entry.getString("name")), entry(entry)));
        return new Version(
                number,
                new TreeSet<>(json.getStringList("schemas")),
                entries,
                json.getStringList("superseded"),
                json.getLong("cleaned"));
    }

    private static Map<String, Object> write(TableName name, Entry entry) {
        return switch (entry) {
            case Entry.Stored table -> {
                Map<String, Object> json = new HashMap<>(Map.of(
                        "name",
                        name.toString(),
                        "manifest",
                        table.manifest(),
                        "group",
                        table.group(),
                        "parents",
                        table.parents().stream().map(TableName::toString).toList()));
                Materialization view = table.materialization();
                if (view != null) {
                    json.put(
                            "materializes",
                            Map.of(
                                    "sql",
                                    view.text().sql(),
                                    "schema",
                                    view.text().schema(),
                                    "columns",
                                    view.text().columns(),
                                    "baseTables",
                                    view.baseTables().stream()
                                            .map(TableVersion::id)
                                            .toList(),
                                    "baseData",
                                    view.baseTables().stream()
                                            .map(TableVersion::data)
                                            .toList(),
                                    "fingerprint",
                                    view.fingerprint()));
                }
                yield json;
            }
            case Entry.View view ->
                Map.of(
                        "name",
                        name.toString(),
                        "sql",
                        view.sql(),
                        "schema",
                        view.schema(),
                        "queryColumns",
                        view.queryColumns(),
                        "columns",
                        view.columns());
        };
    }

    private static Entry entry(Config json) {
        return json.hasPath("sql")
                ? new Entry.View(
                        json.getString("sql"),
                        json.getString("schema"),
                        json.getStringList("queryColumns"),
                        json.getStringList("columns"))
                : new Entry.Stored(
                        json.getString("manifest"),
                        json.getString("group"),
                        json.getStringList("parents").stream()
                                .map(VersionJson::name)
                                .toList(),
                        json.hasPath("materializes") ? materialization(json.getConfig("materializes")) : null);
    }

    private static Materialization materialization(Config json) {
        List<String> ids = json.getStringList("baseTables");
        List<String> data = json.hasPath("baseData")
                ? json.getStringList("baseData")
                : Collections.nCopies(ids.size(), Materialization.UNRECORDED);
        return new Materialization(
                new Materialization.Text(
                        json.getString("sql"), json.getString("schema"), json.getStringList("columns")),
                IntStream.range(0, ids.size())
                        .mapToObj(i -> new TableVersion(ids.get(i), data.get(i)))
                        .toList(),
                json.getString("fingerprint"));
    }

    private static TableName name(String text) {
        return TableName.of(List.of(text.split("\\.", -1)), TableName.DEFAULT_SCHEMA);
    }
}
