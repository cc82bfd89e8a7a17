/** How many rows each operator returns, and what its columns hold. Read {@code Estimate} first. */
@NullMarked
package dev.troupe.optimizer.stats;

import org.jspecify.annotations.NullMarked;
