package dev.troupe.storage.catalog;

import dev.troupe.storage.table.TableVersion;
import java.util.List;

/**
 * What makes a table a materialized view.
 *
 * @param baseTables the tables that the query read, as they were then
 * @param fingerprint of the query and its data when the rows were computed; empty if the rows cannot be told to be current
 */
public record Materialization(Text text, List<TableVersion> baseTables, String fingerprint) {
    /** The data version of a base table in a catalog that kept only its id. */
    static final String UNRECORDED = "";

    /**
     * The view as the user defined it.
     *
     * @param schema where the names in the query are looked for
     * @param columns what the view calls the query's columns; empty if it keeps their names
     */
    public record Text(String sql, String schema, List<String> columns) {}

    /** Whether the view was made from some of these tables, and none of those is known to have changed. Only the fingerprint can tell more. */
    public boolean mayServe(List<TableVersion> tables) {
        List<TableVersion> shared = baseTables.stream()
                .filter(base -> tables.stream().anyMatch(table -> table.id().equals(base.id())))
                .toList();
        return !fingerprint.isEmpty()
                && !shared.isEmpty()
                && shared.stream().allMatch(base -> base.data().equals(UNRECORDED) || tables.contains(base));
    }
}
