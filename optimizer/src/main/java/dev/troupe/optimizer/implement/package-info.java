/** Finds the cheapest physical plan in the memo. Read {@code Search} first. */
@NullMarked
package dev.troupe.optimizer.implement;

import org.jspecify.annotations.NullMarked;
