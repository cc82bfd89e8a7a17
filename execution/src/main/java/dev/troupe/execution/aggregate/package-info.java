/**
 * Hash aggregation. Read {@code HashAggregation} first.
 *
 * <p>Each thread fills a {@code GroupTable}, or while keys seldom repeat has a {@code Dealer} sort its rows into partitions
 * unmatched. A {@code GroupSource} merges the threads' groups, one of their {@code Partitions} at a time. What does not fit
 * goes through {@code SpilledGroups}.
 */
@NullMarked
package dev.troupe.execution.aggregate;

import org.jspecify.annotations.NullMarked;
