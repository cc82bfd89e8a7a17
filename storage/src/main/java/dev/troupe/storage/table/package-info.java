/** What the optimizer knows about a table, and what it asks a scan for. Read {@code Table} first. */
@NullMarked
package dev.troupe.storage.table;

import org.jspecify.annotations.NullMarked;
