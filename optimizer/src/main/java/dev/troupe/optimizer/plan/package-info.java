/** The logical plan. Read {@code Plan} first. */
@NullMarked
package dev.troupe.optimizer.plan;

import org.jspecify.annotations.NullMarked;
