/** Looks up names, checks types and builds the logical plan. Read {@code Analyzer} first. */
@NullMarked
package dev.troupe.optimizer.analyze;

import org.jspecify.annotations.NullMarked;
