/**
 * The schemas, tables and views of a warehouse, which several processes can share. Read {@code Catalog} first.
 *
 * <pre>
 * _catalog/v17.json                        a version: the schemas, the views, and the manifest of each table
 * managed/orders-ID/_manifests/UUID.json   a manifest: a table's definition and files
 * managed/orders-ID/_manifests/UUID.stats  the sketches of its columns
 * managed/orders-ID/UUID/                  the files of one write
 * </pre>
 *
 * No file ever changes. A commit writes what is new, and then creates the next version if no one else has. Since one
 * version covers all tables, a query sees them at one instant, and renames and foreign keys need no locks.
 */
@NullMarked
package dev.troupe.storage.catalog;

import org.jspecify.annotations.NullMarked;
