package dev.troupe.storage.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a name in the catalog stands for. */
public sealed interface Entry {
    /**
     * A table. Its group and its parents are in the manifest too; they are here so that finding a table's group or its
     * children reads no others.
     *
     * @param manifest within the warehouse
     * @param group its colocate group, or empty
     * @param parents the tables that its foreign keys refer to
     * @param materialization null unless the table holds a materialized view
     */
    record Stored(
            String manifest,
            String group,
            List<TableName> parents,
            @Nullable Materialization materialization) implements Entry {}

    /**
     * A query under a name.
     *
     * @param schema where the names in the query are looked for
     * @param queryColumns what the query called its columns when the view was made, since {@code *} may come to mean more
     * @param columns what the view calls them
     */
    record View(String sql, String schema, List<String> queryColumns, List<String> columns) implements Entry {}
}
