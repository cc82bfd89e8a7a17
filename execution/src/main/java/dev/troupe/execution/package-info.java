/** Runs one task: a stage's operators as push pipelines on a node's compute threads. Read {@code Task} first. */
@NullMarked
package dev.troupe.execution;

import org.jspecify.annotations.NullMarked;
