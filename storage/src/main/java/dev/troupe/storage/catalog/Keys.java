package dev.troupe.storage.catalog;

import dev.troupe.storage.table.ColumnNames;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.syntax.TableDefinition.Trust;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the declarations of constraints, and names them. Whether the rows keep them is for a query to find out. */
final class Keys {
    private Keys() {}

    static List<TableKey> complete(TableName name, TableDefinition table, CatalogSnapshot catalog) {
        Set<String> taken = new HashSet<>();
        for (TableKey key : table.keys()) {
            if (!key.name().isEmpty() && !taken.add(key.name())) {
                throw Definitions.invalid("There are two constraints called `" + key.name() + "`.");
            }
            if (table.location() != null && key.trust() == Trust.ENFORCED) {
                throw Definitions.invalid(
                        "Nothing can enforce a constraint on the files at a LOCATION. Declare it NOT ENFORCED RELY.");
            }
        }
        if (table.keys().stream()
                        .filter(key -> key instanceof TableKey.Unique unique && unique.primary())
                        .count()
                > 1) {
            throw Definitions.invalid("A table has only one primary key.");
        }
        List<TableKey> keys = new ArrayList<>();
        for (TableKey key : table.keys()) {
            List<String> columns = Definitions.keyColumns(table.schema(), key.columns(), "a constraint");
            String keyName = key.name().isEmpty() ? newName(name, key, taken) : key.name();
            keys.add(
                    switch (key) {
                        case TableKey.Unique unique ->
                            new TableKey.Unique(keyName, columns, unique.primary(), key.trust());
                        case TableKey.Foreign foreign -> {
                            TableName parent = TableName.of(foreign.parent(), name.schema());
                            TableDefinition definition = parent.equals(name)
                                    ? table
                                    : catalog.require(parent).definition();
                            yield new TableKey.Foreign(
                                    keyName,
                                    columns,
                                    parent.parts(),
                                    parentColumns(foreign, table, parent, definition),
                                    key.trust());
                        }
                    });
        }
        return List.copyOf(keys);
    }

    /** The tables that the foreign keys of a complete definition refer to. */
    static List<TableName> parents(TableDefinition table) {
        return table.keys().stream()
                .flatMap(key -> key instanceof TableKey.Foreign foreign ? Stream.of(parent(foreign)) : Stream.empty())
                .distinct()
                .toList();
    }

    /** The table with its foreign keys to {@code parent} pointed at {@code newName}, or removed if that is null. */
    static TableDefinition redirected(TableDefinition table, TableName parent, @Nullable TableName newName) {
        List<TableKey> keys = new ArrayList<>();
        for (TableKey key : table.keys()) {
            if (!(key instanceof TableKey.Foreign foreign && parent(foreign).equals(parent))) {
                keys.add(key);
            } else if (newName != null) {
                keys.add(new TableKey.Foreign(
                        key.name(), key.columns(), newName.parts(), foreign.parentColumns(), key.trust()));
            }
        }
        return table.withKeys(keys);
    }

    private static TableName parent(TableKey.Foreign key) {
        return TableName.of(key.parent(), TableName.DEFAULT_SCHEMA);
    }

    private static List<String> parentColumns(
            TableKey.Foreign key, TableDefinition table, TableName parentName, TableDefinition parent) {
        List<String> wanted = Definitions.keyColumns(parent.schema(), key.parentColumns(), "REFERENCES");
        TableKey target = parent.keys().stream()
                .filter(candidate -> candidate instanceof TableKey.Unique unique
                        && (wanted.isEmpty() ? unique.primary() : ColumnNames.same(wanted, unique.columns())))
                .min(Comparator.comparing(TableKey::trust))
                .orElseThrow(() -> Definitions.invalid(
                        wanted.isEmpty()
                                ? "`%s` has no primary key for a foreign key to refer to.".formatted(parentName)
                                : "A foreign key refers to (%s) of `%s`, which needs a PRIMARY KEY or UNIQUE constraint there."
                                        .formatted(String.join(", ", wanted), parentName)));
        if (target.trust().compareTo(key.trust()) > 0) {
            throw Definitions.invalid(
                    "A foreign key can be neither enforced nor relied on more than the key of `%s` that it refers to."
                            .formatted(parentName));
        }
        List<StructField> columns = ColumnNames.fields(table.schema(), key.columns());
        List<StructField> parentColumns =
                ColumnNames.fields(parent.schema(), wanted.isEmpty() ? target.columns() : wanted);
        if (columns.size() != parentColumns.size()) {
            throw Definitions.invalid("A foreign key has %d column(s), and the key of `%s` has %d."
                    .formatted(columns.size(), parentName, parentColumns.size()));
        }
        for (int i = 0; i < columns.size(); i++) {
            if (!Definitions.storedAlike(
                    columns.get(i).dataType(), parentColumns.get(i).dataType())) {
                throw Definitions.invalid("`%s` is %s, and cannot refer to `%s` of `%s`, which is %s."
                        .formatted(
                                columns.get(i).name(),
                                columns.get(i).dataType().sql(),
                                parentColumns.get(i).name(),
                                parentName,
                                parentColumns.get(i).dataType().sql()));
            }
        }
        return parentColumns.stream().map(StructField::name).toList();
    }

    /** A name after PostgreSQL's manner. */
    private static String newName(TableName table, TableKey key, Set<String> taken) {
        String columns = String.join("_", key.columns()).toLowerCase(Locale.ROOT);
        String stem = table.table()
                + switch (key) {
                    case TableKey.Unique unique -> unique.primary() ? "_pkey" : "_" + columns + "_key";
                    case TableKey.Foreign _ -> "_" + columns + "_fkey";
                };
        String name = stem;
        for (int i = 1; !taken.add(name); i++) {
            name = stem + i;
        }
        return name;
    }
}
