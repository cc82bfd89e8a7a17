package dev.troupe.storage.catalog;

import java.util.List;

/**
 * What makes a table a materialized view.
 *
 * @param schema where the names in the query are looked for
 * @param columns what the view calls the query's columns; empty if it keeps their names
 * @param baseTables the ids of the tables that the query read
 * @param fingerprint of the query and its data when the rows were computed; empty if the rows cannot be told to be current
 */
public record Materialization(
        String sql, String schema, List<String> columns, List<String> baseTables, String fingerprint) {}
