/** Finds the layouts under which a workload moves the fewest bytes. Read {@code DistributionAdvisor} first. */
@NullMarked
package dev.troupe.optimizer.advise;

import org.jspecify.annotations.NullMarked;
