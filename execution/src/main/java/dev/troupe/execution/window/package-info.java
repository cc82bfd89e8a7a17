/**
 * Window functions. Rows are stored and sorted once; then threads take runs of whole partitions and compute batch after
 * batch. Read {@code Windowing} first, then {@code Places}.
 */
@NullMarked
package dev.troupe.execution.window;

import org.jspecify.annotations.NullMarked;
