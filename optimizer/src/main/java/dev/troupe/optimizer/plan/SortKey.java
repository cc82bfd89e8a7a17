package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;

/** One column of an order. */
public record SortKey(ColumnRef column, boolean ascending, boolean nullsFirst) {}
