package dev.troupe.storage.catalog;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.hash.BucketFunction;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.syntax.CatalogCommand.Alteration;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.syntax.TableDefinition.ColumnDefinition;
import dev.troupe.syntax.TableDefinition.Layout;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.syntax.TableDefinition.Trust;
import dev.troupe.text.Suggestions;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the definitions of tables, and fills in what they leave open. */
final class Definitions {
    private static final Set<String> TEXT_FORMATS = Set.of("csv", "json");

    /** With these, text is sure to be read as the values that were written. A date pattern, for one, may cut them. */
    private static final List<String> EXACT_OPTIONS =
            List.of("compression", "delimiter", "header", "multiLine", "quoteAll", "sep");

    private Definitions() {}

    /** The catalog's copy of a definition that has its columns. Completing it again changes nothing. */
    static TableDefinition complete(TableName name, TableDefinition given, CatalogSnapshot catalog) {
        StructType schema = given.schema();
        if (schema.size() == 0) {
            throw invalid("A table needs columns: list them, or give AS SELECT or a LOCATION.");
        }
        ColumnNames.requireDistinct(schema.fields());
        schema.fields().forEach(Definitions::requireEnforceable);
        List<String> partitionColumns = keyColumns(schema, given.partitionColumns(), "PARTITIONED BY");
        if (partitionColumns.size() == schema.size()) {
            throw invalid("A table cannot be partitioned by all its columns.");
        }
        List<TableKey> keys = Keys.complete(name, given, catalog);
        TableDefinition table = new TableDefinition(
                columns(given, partitionColumns, keys),
                given.format().toLowerCase(Locale.ROOT),
                given.location(),
                given.options(),
                partitionColumns,
                layout(given.layout(), schema),
                keys,
                given.properties());
        if (table.location() != null && !(table.layout() instanceof Layout.None)) {
            throw invalid(
                    "Nothing keeps the files at a LOCATION in their buckets. Leave out the LOCATION or the layout.");
        }
        if (table.layout() instanceof Layout.Hash) {
            requireExact(table, "A table with buckets");
        }
        return table;
    }

    /** Refuses options under which {@code what}, which relies on the values that it wrote, might read others. */
    static void requireExact(TableDefinition table, String what) {
        for (String option : table.options().keySet()) {
            if (TEXT_FORMATS.contains(table.format()) && EXACT_OPTIONS.stream().noneMatch(option::equalsIgnoreCase)) {
                throw invalid(
                        "%s must read back the very values that it wrote, which the option `%s` may change. Use ORC, or only %s."
                                .formatted(what, option, String.join(", ", EXACT_OPTIONS)));
            }
        }
    }

    static TableDefinition altered(TableDefinition table, Alteration change) {
        return switch (change) {
            case Alteration.AddColumns(List<ColumnDefinition> added) -> {
                if (added.stream().anyMatch(column -> !column.field().nullable())) {
                    throw invalid("A new column is NULL in the rows that exist, so it cannot be NOT NULL.");
                }
                yield table.withColumns(
                        Stream.concat(table.columns().stream(), added.stream()).toList());
            }
            case Alteration.AddKey(TableKey key) ->
                table.withKeys(
                        Stream.concat(table.keys().stream(), Stream.of(key)).toList());
            case Alteration.DropKey(String name, boolean ifExists) -> {
                List<String> names = table.keys().stream().map(TableKey::name).toList();
                if (!ifExists && names.stream().noneMatch(name::equalsIgnoreCase)) {
                    throw invalid("The table has no constraint `" + name + "`." + Suggestions.didYouMean(name, names));
                }
                yield table.withKeys(table.keys().stream()
                        .filter(key -> !key.name().equalsIgnoreCase(name))
                        .toList());
            }
            case Alteration.SetProperties(Map<String, String> changed) -> {
                Map<String, String> properties = new HashMap<>(table.properties());
                properties.putAll(changed);
                properties.values().removeIf(String::isEmpty);
                yield table.withProperties(properties);
            }
        };
    }

    /** The table's colocate group, or empty. */
    static String group(TableDefinition table) {
        return table.properties().getOrDefault(TableDefinition.GROUP, "").toLowerCase(Locale.ROOT);
    }

    /** Refuses a table that would not colocate with the others of its group. */
    static void requireFit(TableName name, TableDefinition table, CatalogSnapshot catalog) {
        String group = group(table);
        if (group.isEmpty()) {
            return;
        }
        String refusal = "`%s` cannot be in the colocate group `%s`: ".formatted(name, group);
        if (!(table.layout() instanceof Layout.Hash layout)) {
            throw invalid(refusal + "it is not distributed by hash.");
        }
        for (StoredTable member :
                catalog.tables((other, entry) -> other.schema().equals(name.schema())
                        && !other.equals(name)
                        && entry.group().equals(group))) {
            Layout.Hash theirs = (Layout.Hash) member.definition().layout();
            if (layout.buckets() != theirs.buckets()) {
                throw invalid(refusal
                        + "it has %d buckets, and `%s` has %d."
                                .formatted(layout.buckets(), member.name(), theirs.buckets()));
            }
            if (layout.columns().size() != theirs.columns().size()) {
                throw invalid(refusal
                        + "it is distributed by %d column(s), and `%s` by %d."
                                .formatted(
                                        layout.columns().size(),
                                        member.name(),
                                        theirs.columns().size()));
            }
            List<StructField> left = ColumnNames.fields(table.schema(), layout.columns());
            List<StructField> right = ColumnNames.fields(member.schema(), theirs.columns());
            for (int i = 0; i < left.size(); i++) {
                if (!storedAlike(left.get(i).dataType(), right.get(i).dataType())) {
                    throw invalid(refusal
                            + "its key `%s` is %s, and `%s` of `%s` is %s, so equal values would land in different buckets."
                                    .formatted(
                                            left.get(i).name(),
                                            left.get(i).dataType().sql(),
                                            right.get(i).name(),
                                            member.name(),
                                            right.get(i).dataType().sql()));
                }
            }
        }
    }

    /** Whether equal values of these types are the same bits, padding included. */
    static boolean storedAlike(DataType left, DataType right) {
        return BucketFunction.hashAlike(left, right) && padding(left) == padding(right);
    }

    /** The columns' own spellings of the names in a clause. */
    static List<String> keyColumns(StructType schema, List<String> names, String clause) {
        List<StructField> fields = ColumnNames.fields(schema, names);
        for (StructField field : fields) {
            if (Collections.frequency(fields, field) > 1) {
                throw invalid("`%s` stands twice in %s.".formatted(field.name(), clause));
            }
            if (field.dataType().isNested()) {
                throw invalid("`%s` is %s, and cannot stand in %s."
                        .formatted(field.name(), field.dataType().sql(), clause));
            }
        }
        return fields.stream().map(StructField::name).toList();
    }

    static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_TABLE_DEFINITION, problem);
    }

    private static int padding(DataType type) {
        return type instanceof CharType(int length, boolean varying) && !varying ? length : 0;
    }

    private static void requireEnforceable(StructField column) {
        DataType type = column.dataType();
        if (type.isNested() && !type.equals(type.queried())) {
            throw invalid("The column `%s` has CHAR, VARCHAR or NOT NULL inside it. Use %s."
                    .formatted(column.name(), type.queried().sql()));
        }
    }

    private static Layout layout(Layout given, StructType schema) {
        if (!(given instanceof Layout.Hash(List<String> columns, int buckets, List<String> sortColumns))) {
            return given;
        }
        if (columns.isEmpty() || buckets < 1 || buckets > Layout.Hash.MAX_BUCKETS) {
            throw invalid("A table is distributed by at least one column, into 1 to %d buckets."
                    .formatted(Layout.Hash.MAX_BUCKETS));
        }
        return new Layout.Hash(
                keyColumns(schema, columns, "the distribution key"),
                buckets,
                keyColumns(schema, sortColumns, "SORTED BY"));
    }

    /** As in Spark, the partition columns come last. Those of an enforced primary key are NOT NULL. */
    private static List<ColumnDefinition> columns(
            TableDefinition table, List<String> partitionColumns, List<TableKey> keys) {
        Set<String> primary = keys.stream()
                .filter(key ->
                        key instanceof TableKey.Unique unique && unique.primary() && key.trust() == Trust.ENFORCED)
                .flatMap(key -> key.columns().stream())
                .collect(Collectors.toSet());
        return table.columns().stream()
                .map(column -> primary.contains(column.field().name())
                        ? new ColumnDefinition(
                                new StructField(
                                        column.field().name(), column.field().dataType(), false),
                                column.comment())
                        : column)
                .sorted(Comparator.comparingInt(
                        column -> partitionColumns.indexOf(column.field().name())))
                .toList();
    }
}
