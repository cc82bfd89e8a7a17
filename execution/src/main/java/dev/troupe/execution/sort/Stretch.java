package dev.troupe.execution.sort;

/**
 * The next rows of an order: the positions from {@code from} up to {@code to}. Unless it is the first stretch, the
 * position before it has the last row of the one before, so ties carry over.
 */
public record Stretch(SortedRows sorted, int from, int to, boolean last) {}
