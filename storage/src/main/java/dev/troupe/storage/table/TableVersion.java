package dev.troupe.storage.table;

/**
 * One state of one table in the catalog, the same in every process.
 *
 * @param id stays through writes and renames. A table that is dropped and created again has another
 * @param data changes whenever the table's rows may have
 */
public record TableVersion(String id, String data) {}
