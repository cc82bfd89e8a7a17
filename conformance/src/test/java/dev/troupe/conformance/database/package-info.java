/** Reads from and writes to a real PostgreSQL. */
@NullMarked
package dev.troupe.conformance.database;

import org.jspecify.annotations.NullMarked;
