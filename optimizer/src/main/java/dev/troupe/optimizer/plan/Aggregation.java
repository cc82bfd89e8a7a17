package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;

/** Defines {@code column} as an aggregate. */
public record Aggregation(ColumnRef column, AggregateCall call) {}
