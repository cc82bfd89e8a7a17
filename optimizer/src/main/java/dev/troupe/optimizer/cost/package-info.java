/** What plans cost, and what dynamic filters save of that. Read {@code CostModel} first. */
@NullMarked
package dev.troupe.optimizer.cost;

import org.jspecify.annotations.NullMarked;
