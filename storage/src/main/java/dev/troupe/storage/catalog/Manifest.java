package dev.troupe.storage.catalog;

import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One state of one table.
 *
 * @param id the name of the table's directory
 * @param dataVersion goes up when the rows change, and not when they only move to other files
 * @param files empty for a table over a user's own
 */
record Manifest(
        String id,
        long dataVersion,
        TableDefinition definition,
        List<DataFile> files,
        @Nullable Sketches sketches) {
    /**
     * The file that holds the table's {@link dev.troupe.storage.stats.TableTally}.
     *
     * @param fingerprint of the user's files that were tallied; empty for a managed table
     */
    record Sketches(String path, String fingerprint) {}

    /** How a managed table's rows are kept. Each file has all columns, so that any reader can make sense of it alone. */
    FileSpec spec() {
        StructType schema = definition.schema();
        return new FileSpec(
                definition.format(),
                definition.options(),
                schema,
                ColumnNames.positions(schema, definition.partitionColumns()),
                true,
                switch (definition.layout()) {
                    case TableDefinition.Layout.None _ -> TableLayout.UNBUCKETED;
                    case TableDefinition.Layout.Replicated _ -> TableLayout.REPLICATED;
                    case TableDefinition.Layout.Hash hash ->
                        new TableLayout.Bucketed(
                                ColumnNames.positions(schema, hash.columns()),
                                hash.buckets(),
                                ColumnNames.positions(schema, hash.sortColumns()));
                });
    }

    String directory() {
        return Warehouse.MANAGED + "/" + id;
    }

    /** A name that no file has had, for a manifest or its sketches. */
    String newFile(String extension) {
        return directory() + "/_manifests/" + UUID.randomUUID() + extension;
    }

    Manifest withDefinition(TableDefinition other) {
        return new Manifest(id, dataVersion, other, files, sketches);
    }

    Manifest withFiles(List<DataFile> others) {
        return new Manifest(id, dataVersion, definition, List.copyOf(others), sketches);
    }

    Manifest withSketches(@Nullable Sketches others) {
        return new Manifest(id, dataVersion, definition, files, others);
    }

    Manifest withOtherRows() {
        return new Manifest(id, dataVersion + 1, definition, files, sketches);
    }
}
