/**
 * Turns subqueries into joins, by the method of Neumann and Kemper's "Unnesting Arbitrary Queries". Read
 * {@code UnnestSubqueries} first.
 */
@NullMarked
package dev.troupe.optimizer.normalize.unnest;

import org.jspecify.annotations.NullMarked;
