/**
 * The space of plans. A {@code Group} holds the logical ways to compute one relation: {@code explore} fills it, and
 * {@code implement} finds its cheapest {@code Choice} for each {@code Distribution}. Read {@code Group} first.
 */
@NullMarked
package dev.troupe.optimizer.memo;

import org.jspecify.annotations.NullMarked;
