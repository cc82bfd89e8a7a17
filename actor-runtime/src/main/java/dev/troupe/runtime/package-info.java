/**
 * The running engine behind a session. Read {@code Engine} first.
 *
 * <p>Each node has a {@code Coordinator}, which spawns a {@code Driver} for each query, and a {@code Worker}, which spawns a
 * {@code StageActor} for each task that a driver gives it. Actors only decide: rows are computed on the node's compute threads.
 */
@NullMarked
package dev.troupe.runtime;

import org.jspecify.annotations.NullMarked;
