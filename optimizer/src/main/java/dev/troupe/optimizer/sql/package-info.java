/** Parses SQL text into the unresolved plan. Read {@code SqlParser} first. */
@NullMarked
package dev.troupe.optimizer.sql;

import org.jspecify.annotations.NullMarked;
