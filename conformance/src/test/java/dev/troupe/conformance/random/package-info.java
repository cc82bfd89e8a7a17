/** Random queries on random tables, checked against DuckDB and against plans without the optimizer. Start at {@code RandomSqlTest}. */
@NullMarked
package dev.troupe.conformance.random;

import org.jspecify.annotations.NullMarked;
