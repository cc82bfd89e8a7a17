/**
 * Moves rows from the tasks that make them to the tasks that read them. A task's output is cut into blocks, which stay
 * on its node in one feed for each partition until a reader pulls them. Read {@code Shuffle} first.
 */
@NullMarked
package dev.troupe.shuffle;

import org.jspecify.annotations.NullMarked;
