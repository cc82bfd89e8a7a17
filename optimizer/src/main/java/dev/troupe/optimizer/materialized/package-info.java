/** Answers parts of a query from materialized views. Read {@code ReadMaterializedView} first. */
@NullMarked
package dev.troupe.optimizer.materialized;

import org.jspecify.annotations.NullMarked;
