/** The plan that workers run: plain data, cut into stages. Read {@code StagedPlan} first. */
@NullMarked
package dev.troupe.optimizer.physical;

import org.jspecify.annotations.NullMarked;
