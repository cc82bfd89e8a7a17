/** Counts a node's memory, and lends disk space to what does not fit. Read {@code MemoryBudget} first. */
@NullMarked
package dev.troupe.columnar.memory;

import org.jspecify.annotations.NullMarked;
