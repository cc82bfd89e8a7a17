/** Hash aggregation. Read {@code HashAggregation} first. */
@NullMarked
package dev.troupe.execution.aggregate;

import org.jspecify.annotations.NullMarked;
