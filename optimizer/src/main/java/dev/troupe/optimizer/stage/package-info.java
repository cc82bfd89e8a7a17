/** Cuts the chosen plan into stages, and wires the dynamic filters. Read {@code Stager} first. */
@NullMarked
package dev.troupe.optimizer.stage;

import org.jspecify.annotations.NullMarked;
