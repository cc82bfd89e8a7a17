/** The roles of operators, and the loop that pushes batches through them. */
@NullMarked
package dev.troupe.execution.pipeline;

import org.jspecify.annotations.NullMarked;
