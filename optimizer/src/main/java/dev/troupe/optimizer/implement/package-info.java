/**
 * Finds the cheapest physical plan in the memo. Read {@code Search} first.
 *
 * <p>It holds a {@code Contest} for each group and required distribution, to which {@code Scans}, {@code JoinStrategies} and
 * {@code Requirements} offer plans.
 */
@NullMarked
package dev.troupe.optimizer.implement;

import org.jspecify.annotations.NullMarked;
