/** The tables of a warehouse, kept as versioned manifests that several processes can share. Read {@code Catalog} first. */
@NullMarked
package dev.troupe.storage.catalog;

import org.jspecify.annotations.NullMarked;
