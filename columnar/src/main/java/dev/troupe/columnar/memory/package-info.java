/** Counts a node's memory. Read {@code MemoryBudget} first. */
@NullMarked
package dev.troupe.columnar.memory;

import org.jspecify.annotations.NullMarked;
