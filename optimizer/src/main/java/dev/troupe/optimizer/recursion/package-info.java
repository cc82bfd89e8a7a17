/**
 * Recursive common table expressions. Analysis leaves a scan of a {@code Recursion} in the plan, and before the plan is
 * optimized {@code Fixpoints} computes its rows, with one query for each level.
 */
@NullMarked
package dev.troupe.optimizer.recursion;

import org.jspecify.annotations.NullMarked;
