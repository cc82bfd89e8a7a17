package dev.troupe.runtime.session;

import dev.troupe.storage.catalog.Entry;
import dev.troupe.storage.catalog.Materialization;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.syntax.TableDefinition.Layout;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the statements that would make a table or a view again. */
final class DefinitionText {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private DefinitionText() {}

    static String of(TableName name, TableDefinition table) {
        Stream<String> elements = Stream.concat(
                table.columns().stream().map(DefinitionText::of),
                table.keys().stream().map(DefinitionText::of));
        return "CREATE TABLE " + path(name.parts()) + elements.collect(Collectors.joining(",\n  ", " (\n  ", ")\n"))
                + clauses(table);
    }

    static String of(TableName name, TableDefinition table, Materialization.Text view) {
        return "CREATE MATERIALIZED VIEW " + path(name.parts())
                + (view.columns().isEmpty() ? "" : " " + names(view.columns())) + "\n" + clauses(table) + "\nAS "
                + view.sql();
    }

    private static String clauses(TableDefinition table) {
        String location = table.location();
        return Stream.of(
                        "USING " + table.format(),
                        pairs("OPTIONS", table.options()),
                        table.partitionColumns().isEmpty() ? "" : "PARTITIONED BY " + names(table.partitionColumns()),
                        of(table.layout()),
                        location == null ? "" : "LOCATION " + string(location),
                        pairs("TBLPROPERTIES", table.properties()))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    static String of(TableName name, Entry.View view) {
        return "CREATE VIEW " + path(name.parts()) + " " + names(view.columns()) + "\nAS " + view.sql();
    }

    static String of(Layout layout) {
        return switch (layout) {
            case Layout.None _ -> "";
            case Layout.Replicated _ -> "DISTRIBUTE BY REPLICATION";
            case Layout.Hash hash ->
                "CLUSTERED BY " + names(hash.columns())
                        + (hash.sortColumns().isEmpty() ? "" : " SORTED BY " + names(hash.sortColumns())) + " INTO "
                        + hash.buckets() + " BUCKETS";
        };
    }

    static String of(TableKey key) {
        String rule = switch (key) {
            case TableKey.Unique unique -> (unique.primary() ? "PRIMARY KEY " : "UNIQUE ") + names(key.columns());
            case TableKey.Foreign foreign ->
                "FOREIGN KEY " + names(key.columns()) + " REFERENCES " + path(foreign.parent()) + " "
                        + names(foreign.parentColumns());
        };
        return "CONSTRAINT " + name(key.name()) + " " + rule
                + switch (key.trust()) {
                    case ENFORCED -> "";
                    case RELY -> " NOT ENFORCED RELY";
                    case NONE -> " NOT ENFORCED";
                };
    }

    private static String of(TableDefinition.ColumnDefinition column) {
        String comment = column.comment();
        return StructType.of(column.field()).toDDL() + (comment == null ? "" : " COMMENT " + string(comment));
    }

    private static String pairs(String clause, Map<String, String> pairs) {
        return pairs.isEmpty()
                ? ""
                : new TreeMap<>(pairs)
                        .entrySet().stream()
                                .map(pair -> string(pair.getKey()) + " = " + string(pair.getValue()))
                                .collect(Collectors.joining(", ", clause + " (", ")"));
    }

    private static String path(List<String> parts) {
        return parts.stream().map(DefinitionText::name).collect(Collectors.joining("."));
    }

    private static String names(List<String> names) {
        return names.stream().map(DefinitionText::name).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }

    private static String string(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
