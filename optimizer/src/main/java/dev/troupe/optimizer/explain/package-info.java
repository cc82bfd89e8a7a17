/** The text of {@code EXPLAIN}. Read {@code StageText} first. */
@NullMarked
package dev.troupe.optimizer.explain;

import org.jspecify.annotations.NullMarked;
