/** Fills the memo with the logical alternatives of a query, join orders above all. Read {@code Explorer} first. */
@NullMarked
package dev.troupe.optimizer.explore;

import org.jspecify.annotations.NullMarked;
