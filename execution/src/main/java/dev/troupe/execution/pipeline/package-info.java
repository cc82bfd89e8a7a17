/**
 * The roles of operators, and the loop that pushes batches through them. Read {@code Job} first, then {@code Route}.
 *
 * <p>A task runs one pipeline at a time, on all of its threads. So a hash table lives no longer than it must, a
 * dynamic filter is always ready before its scan, and what to run next can depend on what has just been found.
 */
@NullMarked
package dev.troupe.execution.pipeline;

import org.jspecify.annotations.NullMarked;
