package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;

/** Defines {@code column} as a function of a window. */
public record WindowCall(ColumnRef column, WindowFunction function) {}
