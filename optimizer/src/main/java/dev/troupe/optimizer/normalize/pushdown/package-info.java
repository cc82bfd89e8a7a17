/** Moves predicates towards the scans, and infers new ones on the way. Read {@code PushDownPredicates} first. */
@NullMarked
package dev.troupe.optimizer.normalize.pushdown;

import org.jspecify.annotations.NullMarked;
