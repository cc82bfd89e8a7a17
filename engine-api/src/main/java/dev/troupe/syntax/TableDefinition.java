package dev.troupe.syntax;

import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code CREATE TABLE} says. In the catalog's copy every name is spelt as its column is, and nothing is left open.
 *
 * @param columns empty if a query or the files at {@code location} give them
 * @param location the user's own files, or null for a managed table
 * @param options those of the format
 */
public record TableDefinition(
        List<ColumnDefinition> columns,
        String format,
        @Nullable String location,
        Map<String, String> options,
        List<String> partitionColumns,
        Layout layout,
        List<TableKey> keys,
        Map<String, String> properties) {
    public static final String DEFAULT_FORMAT = "orc";

    /** The property that names the table's colocate group. */
    public static final String GROUP = "colocate_with";

    /** The property that holds the table's comment. */
    public static final String COMMENT = "comment";

    public record ColumnDefinition(
            StructField field, @Nullable String comment) {}

    /** How the rows are dealt out. */
    public sealed interface Layout {
        record None() implements Layout {}

        record Hash(List<String> columns, int buckets, List<String> sortColumns) implements Layout {
            /** The count of a table that names none. It never changes, so all such tables colocate. */
            public static final int DEFAULT_BUCKETS = 12;

            public static final int MAX_BUCKETS = 4096;
        }

        record Replicated() implements Layout {}
    }

    /** A constraint. Its name is empty until the catalog gives it one. */
    public sealed interface TableKey {
        String name();

        List<String> columns();

        Trust trust();

        record Unique(String name, List<String> columns, boolean primary, Trust trust) implements TableKey {}

        /** With no {@code parentColumns}, it refers to the primary key of {@code parent}. */
        record Foreign(String name, List<String> columns, List<String> parent, List<String> parentColumns, Trust trust)
                implements TableKey {}
    }

    /** What a constraint is worth. */
    public enum Trust {
        /** Verified on every write. */
        ENFORCED,
        /** Plans rely on it, on the user's word. */
        RELY,
        /** It only documents. */
        NONE
    }

    public StructType schema() {
        return new StructType(columns.stream().map(ColumnDefinition::field).toList());
    }

    public TableDefinition withColumns(List<ColumnDefinition> others) {
        return new TableDefinition(
                List.copyOf(others), format, location, options, partitionColumns, layout, keys, properties);
    }

    /** With these columns. They allow NULL, since later rows may have it where the present ones do not. */
    public TableDefinition withColumnsOf(StructType schema) {
        return withColumns(schema.fields().stream()
                .map(field -> new ColumnDefinition(new StructField(field.name(), field.dataType()), null))
                .toList());
    }

    public TableDefinition withLayout(Layout other) {
        return new TableDefinition(columns, format, location, options, partitionColumns, other, keys, properties);
    }

    public TableDefinition withKeys(List<TableKey> others) {
        return new TableDefinition(
                columns, format, location, options, partitionColumns, layout, List.copyOf(others), properties);
    }

    public TableDefinition withProperties(Map<String, String> others) {
        return new TableDefinition(
                columns, format, location, options, partitionColumns, layout, keys, Map.copyOf(others));
    }
}
